import { rmSync } from "node:fs";
import { join } from "node:path";
import { times } from "../../media/Random.ts";
import type { Bench } from "../../support/Bench.ts";
import { ADMIN, restingServer } from "../../support/Installation.ts";
import { PLAYHOUSE } from "../../support/paths.ts";
import { ms, report } from "../../support/report.ts";
import type { Identified } from "../../support/Server.ts";
import { startPostgres } from "../../support/services.ts";
import { medianOf, run, timed } from "../../support/timing.ts";
import { timeFields } from "./fields.ts";
import { timeFirstPaint } from "./firstPaint.ts";
import { timeScreens } from "./screens.ts";

const [SMALL, LARGE] = [1000, 100_000];
const SIGN_IN = `mutation ($name: String!, $password: String!) {
  signIn(name: $name, password: $password) { token } }`;

/** What users wait for in a small and a large catalogue, on both databases. */
export async function catalogue(bench: Bench) {
  const newDatabase = await startPostgres(bench);
  for (const works of [SMALL, LARGE]) {
    const size = `${works.toLocaleString("en")} works`;
    const { installation, server } = await household(bench, works);
    const signingIn = await medianOf(3, () => timed(() => server.ask(SIGN_IN, ADMIN)));
    report({ work: `Sign-in, ${size}`, ours: ms(signingIn) });
    await timeFirstPaint(server, size);
    await server.stop();

    rmSync(join(installation.data, "cache/search"), { recursive: true });
    const { took } = await installation.scan();
    report({ work: `Rescan with a new search index, ${size}`, ours: ms(took) });
    installation.databaseUrl = await newDatabase();
    const copying = await timed(() => run(PLAYHOUSE, ["db", "copy", ...installation.storeFlags]));
    report({ work: `\`db copy\`, ${size}`, ours: ms(copying) });
    // Autovacuum would do this in the middle of some measurement.
    await run("psql", [installation.databaseUrl, "-c", "VACUUM"]);

    const databases = { SQLite: undefined, PostgreSQL: installation.databaseUrl };
    for (const [database, url] of Object.entries(databases)) {
      installation.databaseUrl = url;
      const server = await installation.serve();
      await server.settle();
      await timeFields(server, `${size} on ${database}`);
      if (works === LARGE) await timeScreens(bench, server, database);
      await server.stop();
    }
  }
}

/** A server with so many works, whose admin has watched, rated and listed some of them. */
async function household(bench: Bench, works: number) {
  const { installation, server } = await restingServer(bench, ...bench.media.household(works));
  const films = await server.list("movies");
  const shows = await server.list<{ seasons: Identified[] }>("shows", "seasons { id }");
  const change = (field: string, id = "") => server.ask(`mutation ($id: ID!) { ${field} }`, { id });
  const seasons = shows.filter(({ seasons }) => seasons.length > 1).map((it) => it.seasons[0]);
  for (const watched of [...seasons.slice(0, 12), ...films.slice(20)]) {
    await change("setWatched(mediaId: $id, watched: true)", watched?.id);
  }
  for (const at of times(20, Number)) {
    await change("setInWatchlist(mediaId: $id, listed: true)", films[at]?.id);
    await change("setRating(mediaType: MOVIE, mediaId: $id, rating: 8)", films[at]?.id);
  }
  return { installation, server };
}
