import {
  type FilterKind,
  type LibraryType,
  type PictureFragment,
  type PlaylistSummaryFragment,
  SmartEpisodesDocument,
  SmartMoviesDocument,
  SmartTracksDocument,
  type SmartTracksQueryVariables,
} from "../api/generated";
import type { Paged } from "../api/hooks";
import type { Operation } from "../api/request";
import { formatCount } from "../format";

interface Pictured {
  name: string;
  images: PictureFragment[] | null;
}

/** Whatever a playlist holds. */
export interface Listed {
  id: string;
  name: string | null;
  number?: number;
  releaseYear?: number;
  images?: PictureFragment[] | null;
  artist?: { name: string } | null;
  album?: Pictured;
  show?: Pictured | null;
  season?: { number: number } | null;
  mediaFile?: { durationInMilliseconds: number | null }[] | null;
}

export interface SmartKind {
  filterKind: FilterKind;
  items: Operation<Paged<Listed>, SmartTracksQueryVariables>;
}

interface PlaylistKind {
  noun: string;
  isVideo?: boolean;
  /** Absent where the server has no filters. */
  smart?: SmartKind;
}

const kinds: Partial<Record<LibraryType, PlaylistKind>> = {
  MUSIC: { noun: "track", smart: { filterKind: "TRACK", items: SmartTracksDocument } },
  MOVIE: {
    noun: "film",
    isVideo: true,
    smart: { filterKind: "MOVIE", items: SmartMoviesDocument },
  },
  SHOW: {
    noun: "episode",
    isVideo: true,
    smart: { filterKind: "EPISODE", items: SmartEpisodesDocument },
  },
  BOOK: { noun: "book" },
  PODCAST: { noun: "episode" },
};

/** Nothing for a library that can have no playlists. */
export const kindOfPlaylist = (type: LibraryType) => kinds[type];

export function extentOf({ itemCount, libraryType }: PlaylistSummaryFragment): string {
  if (itemCount === null) return "Smart playlist";
  return formatCount(itemCount, kindOfPlaylist(libraryType)?.noun ?? "item");
}
