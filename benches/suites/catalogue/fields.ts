import assert from "node:assert/strict";
import { ms, report } from "../../support/report.ts";
import type { Identified, Server } from "../../support/Server.ts";
import { median, medianOf, timed } from "../../support/timing.ts";
import { rootQueries } from "./rootFields.ts";

const SLOWEST_SHOWN = 3;

export async function timeFields(server: Server, size: string) {
  const durations = new Map<string, number>();
  for (const [name, query] of await operations(server)) {
    if (query) durations.set(name, await medianOf(5, () => timed(() => server.ask(query))));
  }
  report({
    work: `Median of ${durations.size} fields, ${size}`,
    ours: ms(median([...durations.values()])),
  });
  const slowest = [...durations].toSorted(([, a], [, b]) => b - a);
  for (const [name, took] of slowest.slice(0, SLOWEST_SHOWN)) {
    report({ work: `Slowest: \`${name}\``, ours: ms(took) });
  }
}

/** Every query field, and the mutations whose work grows with the catalogue. */
async function operations(server: Server): Promise<Map<string, string | undefined>> {
  const first = async (list: string) => `"${(await server.list(list))[0].id}"`;
  const [film, show] = [await first("movies"), await first("shows")];
  const [{ season }] = await server.list<{ season: Identified }>("episodes", "season { id }");
  const libraries = await server.field<(Identified & { type: string })[]>(
    "{ libraries { id type } }",
  );
  const music = libraries.find(({ type }) => type === "MUSIC")?.id;
  assert(music);
  const queue = await server.newQueue("SHOW", JSON.parse(show));
  const [directory] = await server.field<Identified[]>("{ directories { id } }");
  const playlist = await server.field<Identified>(`mutation { createPlaylist(input: {
    name: "Smart", libraryId: "${music}", type: SMART, filterKind: TRACK, filter: { match: ALL } }) { id } }`);
  // The catalogue has no books, extras or podcasts, so these look for a film's id among them.
  const absent = "extra book series chapter podcast podcastEpisode".split(" ");
  const queries = rootQueries({
    ...Object.fromEntries(absent.map((kind) => [`${kind}ById`, `id: ${film}`])),
    libraryById: `id: "${music}"`,
    movieById: `id: ${film}`,
    showById: `id: ${show}`,
    seasonById: `id: "${season.id}"`,
    episodeById: `id: ${await first("episodes")}`,
    albumById: `id: ${await first("albums")}`,
    trackById: `id: ${await first("tracks")}`,
    personById: `id: ${await first("persons")}`,
    cast: `movieId: ${film}`,
    getPlayQueue: `id: "${queue.id}"`,
    sessionFollowers: `playQueueId: "${queue.id}"`,
    progressHistory: `mediaId: ${film}`,
    matchOf: `mediaId: ${film}`,
    playlistById: `id: "${playlist.id}"`,
    search: 'term: "night"',
    missingFiles: `directoryId: "${directory?.id}"`,
  });
  const [{ artist }] = await server.list<{ artist: Identified }>("albums", "artist { id }");
  const page = "{ totalElements content { id } }";
  const narrowed = {
    "albums of an artist": `albums(artistId: "${artist.id}") ${page}`,
    "albums with a guest": `albums(appearsOnArtistId: "${artist.id}") ${page}`,
    "tracks of an artist": `tracks(artistId: "${artist.id}") ${page}`,
    "tracks by title": `tracks(filter: { match: ALL,
      conditions: [{ field: TITLE, operator: CONTAINS, value: "night" }] }) ${page}`,
    "credits of a person": `personById(id: "${artist.id}") { credits { id } albums { id } }`,
    "ranked lists": `libraries { rankedShows(kind: MOST_PLAYED) ${page}
      rankedMovies(kind: HIGHEST_RATED) ${page} rankedAlbums(kind: RECENTLY_PLAYED) ${page} }`,
    "items of a smart playlist": `playlistById(id: "${playlist.id}") { items { id } }`,
  };
  for (const [name, field] of Object.entries(narrowed)) queries.set(name, `{ ${field} }`);
  const mutations = {
    "createPlayQueue of a show": `createPlayQueue(input: { sourceType: SHOW, sourceId: ${show} }) { id }`,
    "createPlayQueue of all music": `createPlayQueue(input: { sourceType: LIBRARY, sourceId: "${music}", shuffle: true }) { id }`,
    "setWatched of a show": `setWatched(mediaId: ${show}, watched: true)`,
    setRating: `setRating(mediaType: MOVIE, mediaId: ${film}, rating: 6)`,
  };
  for (const [name, field] of Object.entries(mutations)) queries.set(name, `mutation { ${field} }`);
  return queries;
}
