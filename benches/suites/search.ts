import { rmSync } from "node:fs";
import { join } from "node:path";
import { type Random, times } from "../media/Random.ts";
import type { Bench } from "../support/Bench.ts";
import { Installation } from "../support/Installation.ts";
import { ms, report } from "../support/report.ts";
import { startTypesense } from "../support/services.ts";
import { median, percentile, run, timed } from "../support/timing.ts";

const TITLES = 100_000;
const QUERIES = 300;
const QUERY = "query ($term: String!) { search(term: $term) { ... on Movie { id name } } }";

/** A character is dropped, added, replaced, or swapped with the next: anywhere, spaces included. */
function withTypo(title: string, random: Random): string {
  const [at, letter] = [random.below(title.length), random.pick([..."abcdefghijklmnopqrstuvwxyz"])];
  const [here, next] = [title.charAt(at), title.charAt(at + 1)];
  const slip = random.pick([next, letter + here + next, letter + next, next + here]);
  const typed = title.slice(0, at) + slip + title.slice(at + 2);
  return typed === title ? withTypo(title, random) : typed;
}

const TYPINGS: Record<string, (title: string, random: Random) => string> = {
  "the whole title": (title) => title,
  "one typo": withTypo,
  "its words reversed": (title) => title.split(" ").reverse().join(" "),
  "its start": (title, random) => title.slice(0, 1 + random.below(title.length)),
};

/** The embedded index beside Typesense, both through Playhouse. */
export async function search(bench: Bench) {
  const random = bench.media.random("titles");
  const titles = times(TITLES, () => random.title());
  const installation = await withFilms(bench, titles);
  const own = await measure(bench, installation, titles);
  installation.nodeFlags.push("--typesense-url", await startTypesense(bench));
  installation.nodeFlags.push("--typesense-key", "test");
  const peer = await measure(bench, installation, titles);
  for (const [work, ours] of own) {
    const baseline = { name: "Typesense", value: peer.get(work)?.value ?? Number.NaN };
    report({ work, ours, baseline, asSpeed: ours.unit === "ms" });
  }
}

/** The films are written to the database, so that titles are exactly as given. */
async function withFilms(bench: Bench, titles: string[]): Promise<Installation> {
  const installation = new Installation(bench);
  await installation.scan({ kind: "movies", folder: bench.newFolder(), works: 0, noun: "" });
  await installation.addAdmin();
  const rows = titles.map((title, at) => `(x'${at.toString(16).padStart(32, "0")}', '${title}')`);
  const script = `CREATE TEMP TABLE titles (id, name); INSERT INTO titles VALUES ${rows.join(",")};
    INSERT INTO items (id, library_id, kind, name, sort_name, folded_name, year, group_number,
      number, provider_ids, available, added_at)
    SELECT id, (SELECT id FROM libraries), 'movie', name, name, name, 2000, 0, 0, '{}', TRUE, 0
    FROM titles;`;
  await run("sqlite3", ["-bail", installation.sqliteFile], script);
  rmSync(join(installation.data, "cache/search"), { recursive: true });
  return installation;
}

async function measure(bench: Bench, installation: Installation, titles: string[]) {
  const figures = new Map([["Indexing 100,000 titles", ms((await installation.scan()).took)]]);
  const [server, random] = [await installation.serve(), bench.media.random("queries")];
  await server.settle();
  const durations: number[] = [];
  for (const [typing, type] of Object.entries(TYPINGS)) {
    let firsts = 0;
    for (const title of times(QUERIES, () => random.pick(titles))) {
      const ask = async () => {
        const [first] = await server.field<{ name: string }[]>(QUERY, {
          term: type(title, random),
        });
        if (first?.name === title) firsts++;
      };
      durations.push(await timed(ask));
    }
    figures.set(`Wanted title first, for ${typing}`, {
      value: (100 * firsts) / QUERIES,
      unit: "%",
    });
  }
  figures.set("Search for 20 titles: median alone", ms(median(durations)));
  figures.set("Search for 20 titles: p95 alone", ms(percentile(durations, 0.95)));
  await server.stop();
  return figures;
}
