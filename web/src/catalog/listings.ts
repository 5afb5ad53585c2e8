import * as api from "../api/generated";
import type { Operation } from "../api/request";
import { paths } from "../paths";
import { type Card, cardOf, type Tile, type TilePage } from "./cards";

/** One of the lists that a library has, such as its albums or its artists. */
export interface Listing {
  /** The plural, which is also what the address says after `?list=`. */
  id: string;
  singular: string;
  tiles: Operation<TilePage, api.MovieTilesQueryVariables>;
  toCard?: (tile: Tile) => Card;
  /** Absent for a list that takes no filter. */
  filterKind?: api.FilterKind;
  /** Its items have no year of release to sort by. */
  undated?: true;
  ranked?: {
    tiles: Operation<{ libraryById: TilePage | null }, api.RankedMovieTilesQueryVariables>;
    labels: Partial<Record<api.RankKind, string>>;
  };
}

const byPlaying = {
  RECENTLY_PLAYED: "Recently played",
  MOST_PLAYED: "Most played",
  HIGHEST_RATED: "Highest rated",
};
const byReading = { RECENTLY_PLAYED: "Recently read" };

const films: Listing = {
  id: "films",
  singular: "film",
  tiles: api.MovieTilesDocument,
  filterKind: "MOVIE",
  ranked: { tiles: api.RankedMovieTilesDocument, labels: byPlaying },
};
const shows: Listing = {
  id: "shows",
  singular: "show",
  tiles: api.ShowTilesDocument,
  filterKind: "SHOW",
  ranked: { tiles: api.RankedShowTilesDocument, labels: byPlaying },
};
const episodes: Listing = {
  id: "episodes",
  singular: "episode",
  tiles: api.EpisodeTilesDocument,
  filterKind: "EPISODE",
};
const albums: Listing = {
  id: "albums",
  singular: "album",
  tiles: api.AlbumTilesDocument,
  filterKind: "ALBUM",
  ranked: { tiles: api.RankedAlbumTilesDocument, labels: byPlaying },
};
const artists: Listing = {
  id: "artists",
  singular: "artist",
  tiles: api.PersonTilesDocument,
  toCard: (tile) => ({ ...cardOf(tile), href: paths.artist(tile.id) }),
  filterKind: "ARTIST",
  undated: true,
};
const tracks: Listing = {
  id: "tracks",
  singular: "track",
  tiles: api.TrackTilesDocument,
  filterKind: "TRACK",
};
const books: Listing = {
  id: "books",
  singular: "book",
  tiles: api.BookTilesDocument,
  ranked: {
    tiles: api.RankedBookTilesDocument,
    labels: { ...byReading, HIGHEST_RATED: byPlaying.HIGHEST_RATED },
  },
};
const series: Listing = {
  id: "series",
  singular: "series",
  tiles: api.SeriesTilesDocument,
  ranked: { tiles: api.RankedSeriesTilesDocument, labels: byReading },
};
const authors: Listing = {
  id: "authors",
  singular: "author",
  tiles: api.PersonTilesDocument,
  undated: true,
};
const comics: Listing = { ...books, id: "comics", singular: "comic" };
const podcasts: Listing = {
  id: "podcasts",
  singular: "podcast",
  tiles: api.PodcastTilesDocument,
  undated: true,
  ranked: { tiles: api.RankedPodcastTilesDocument, labels: byPlaying },
};

/** A library opens on the first of its lists. */
export const listings: Record<api.LibraryType, [Listing, ...Listing[]]> = {
  MOVIE: [films],
  SHOW: [shows, episodes],
  MUSIC: [albums, artists, tracks],
  BOOK: [books, series, authors],
  COMIC: [series, comics],
  PODCAST: [podcasts],
};
