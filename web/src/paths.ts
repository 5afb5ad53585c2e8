/** Where to begin, when not where the viewer left off in the best version. */
export interface WatchOptions {
  fromStart?: boolean;
  version?: string;
  /** As the server counts progress. */
  positionMs?: number;
  /** Keeps in step with the queue's owner. */
  follow?: boolean;
}

/** The film or show that an extra belongs to, and that the player leads back to. */
export interface ExtraOwner {
  kind: "film" | "show";
  id: string;
}

function watchQuery({ fromStart, version, positionMs, follow }: WatchOptions): string {
  const query = new URLSearchParams();
  if (fromStart) query.set("from", "start");
  if (version) query.set("version", version);
  if (positionMs !== undefined) query.set("at", String(Math.round(positionMs)));
  if (follow) query.set("follow", "true");
  return query.size > 0 ? `?${query}` : "";
}

export function parseWatchOptions(query: URLSearchParams): WatchOptions {
  const positionMs = Number.parseInt(query.get("at") ?? "", 10);
  return {
    fromStart: query.get("from") === "start",
    version: query.get("version") ?? undefined,
    positionMs: positionMs >= 0 ? positionMs : undefined,
    follow: query.has("follow"),
  };
}

/** Every page address. Called with `":id"`, a builder gives its route pattern. */
export const paths = {
  home: "/",
  signIn: "/sign-in",
  /** Where an outside issuer sends the browser back to. Ister's web player uses the same path. */
  signInReturn: "/redirect.html",
  setup: "/setup",
  setupFolders: "/setup/folders",
  account: "/account",
  admin: "/admin",
  adminLibraries: "/admin/libraries",
  adminUsers: "/admin/users",
  adminProblems: "/admin/problems",
  adminMatches: "/admin/matches",
  adminProviders: "/admin/providers",
  adminPodcasts: "/admin/podcasts",
  adminCluster: "/admin/cluster",
  adminEvents: "/admin/cluster/events",
  adminActors: "/admin/cluster/actors",
  adminFailures: "/admin/cluster/failures",
  library: <Id extends string>(id: Id) => `/libraries/${id}` as const,
  movie: <Id extends string>(id: Id) => `/films/${id}` as const,
  show: <Id extends string>(id: Id) => `/shows/${id}` as const,
  search: "/search",
  watchlist: "/watchlist",
  person: <Id extends string>(id: Id) => `/people/${id}` as const,
  artist: <Id extends string>(id: Id) => `/artists/${id}` as const,
  album: <Id extends string>(id: Id) => `/albums/${id}` as const,
  book: <Id extends string>(id: Id) => `/books/${id}` as const,
  series: <Id extends string>(id: Id) => `/series/${id}` as const,
  podcast: <Id extends string>(id: Id) => `/podcasts/${id}` as const,
  /** Opens a book or a comic where it was left. */
  read: <Id extends string>(id: Id) => `/read/${id}` as const,
  readAgain: (id: string) => `/read/${id}?from=start`,
  readFile: (id: string, fileId: string) => `/read/${id}?file=${fileId}`,
  playlists: "/playlists",
  playlist: <Id extends string>(id: Id) => `/playlists/${id}` as const,
  /** The audio player's full view. */
  listening: "/listening",
  nowPlaying: "/now-playing",
  /** The remote control of a session, which is also where an invitation leads. */
  session: <Id extends string>(queueId: Id) => `/now-playing/${queueId}` as const,
  season: (showId: string, number: number) => `/shows/${showId}?season=${number}`,
  watch: "/watch/:kind/:id/:episodeId?",
  watchExtra: "/watch/:kind/:id/extras/:extraId",
  watchExtraOf: ({ kind, id }: ExtraOwner, extraId: string) =>
    `/watch/${kind}/${id}/extras/${extraId}`,
  watchMovie: (id: string, options: WatchOptions = {}) => `/watch/film/${id}${watchQuery(options)}`,
  watchQueue: (id: string, options: WatchOptions = {}) =>
    `/watch/queue/${id}${watchQuery(options)}`,
  watchShow: (id: string) => `/watch/show/${id}`,
  watchEpisode: (showId: string, episodeId: string) => `/watch/show/${showId}/${episodeId}`,
} as const;
