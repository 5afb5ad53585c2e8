import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { GENRES } from "../../media/music.ts";
import { times } from "../../media/Random.ts";
import type { Bench } from "../../support/Bench.ts";
import { CONNECTIONS, graphqlRequest, load } from "../../support/load.ts";
import { ms, report } from "../../support/report.ts";
import type { Operation, Server } from "../../support/Server.ts";
import { medianOf, timed } from "../../support/timing.ts";
import { webOperation } from "./webOperations.ts";

/** Alone, from many connections, and from those again while 100,000 new tracks are scanned. */
export async function timeScreens(bench: Bench, server: Server, database: string) {
  const newTracks = bench.media.tracks(100_000);
  const atRest = [];
  for (const [name, operations] of Object.entries(await screens(bench, server))) {
    const work = `${name}, ${database}`;
    const alone = await medianOf(60, (run) => {
      const { query, variables } = operations[run % operations.length] as Operation;
      return timed(() => server.ask(query, variables));
    });
    const texts = operations.map((operation) => graphqlRequest(server, operation));
    const { p95 } = await load(bench, server.url, texts);
    report({ work: `${work}: median alone`, ours: ms(alone) });
    report({ work: `${work}: p95`, ours: ms(p95), target: { atMost: 10 } });
    atRest.push({ work, texts, baseline: { name: "At rest", value: p95 } });
  }
  await server.addMusic(newTracks.folder);
  for (const { work, texts, baseline } of atRest) {
    const { p95 } = await load(bench, server.url, texts);
    assert(await server.isScanning(), "The scan ended too soon.");
    report({ work: `${work}: p95 in a scan`, ours: ms(p95), baseline, target: { atMost: 3 } });
  }
}

/** What the web UI asks for. Each screen has many variants, so that no answer repeats at once. */
async function screens(bench: Bench, server: Server): Promise<Record<string, Operation[]>> {
  type Library = { id: string; type: string };
  const libraries = await server.field<Library[]>("{ libraries { id type } }");
  const tiles = (type: string, name: string, more: Operation["variables"]) => {
    const libraryId = libraries.find((library) => library.type === type)?.id;
    const view = { libraryId, sorting: "NAME", order: "ASCENDING", page: 0, size: 50 };
    return webOperation(name, { ...view, ...more });
  };
  const shelf = { sorting: "DATE_CREATED", order: "DESCENDING", size: 20 };
  const films = await server.list<{ id: string; name: string }>("movies", "id name");
  const shows = await server.list("shows");
  const random = bench.media.random("requests");
  const filter = () => ({
    match: "ALL",
    conditions: [
      { field: "GENRE", operator: "EQUALS", value: random.pick(GENRES) },
      { field: "RELEASE_YEAR", operator: "GREATER_THAN", value: `${1950 + random.below(60)}` },
      { field: "WATCHED", operator: "EQUALS", value: "false" },
    ],
  });
  const queues = await Promise.all(
    shows.slice(0, CONNECTIONS).map(({ id }) => server.newQueue("SHOW", id)),
  );
  const deviceId = randomUUID();
  const heartbeats = (positionMs: number) =>
    queues.map(({ id: queueId, currentItemId: itemId }) => {
      const player = { playState: "PLAYING", deviceId, serverTimeMs: 0, repeatMode: "NONE" };
      return webOperation("Heartbeat", { queueId, itemId, positionMs, ...player });
    });
  const trackPages = (await server.count("tracks")) / 50;
  return {
    "Home screen's requests": [
      webOperation("ContinueWatching"),
      webOperation("WatchlistTiles", { page: 0, size: 20 }),
      tiles("MOVIE", "MovieTiles", shelf),
      tiles("SHOW", "ShowTiles", shelf),
      tiles("MUSIC", "AlbumTiles", shelf),
    ],
    "Page of 50 films": times(10, (page) => tiles("MOVIE", "MovieTiles", { page })),
    "Any page of 60,000 tracks": times(200, () =>
      tiles("MUSIC", "TrackTiles", { page: random.below(trackPages) }),
    ),
    "Film's page": films.map(({ id }) => webOperation("Movie", { id })),
    "Filter by genre, year and unwatched": times(50, () =>
      tiles("MOVIE", "MovieTiles", { filter: filter() }),
    ),
    Search: films.map(({ name }) =>
      webOperation("SearchTiles", { term: name.slice(0, 3 + random.below(name.length)) }),
    ),
    Heartbeat: times(100, (step) => heartbeats(3000 + step * 10)).flat(),
  };
}
