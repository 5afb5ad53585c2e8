import { BookImage, BookOpen, Film, type LucideIcon, Music, Podcast, Tv } from "lucide-react";
import type {
  LibraryFragment,
  LibraryType,
  PictureFragment,
  ProgressFragment,
} from "../api/generated";

/** Whatever has a poster in a grid. */
export interface Title {
  id: string;
  name: string;
  releaseYear?: number;
  images: PictureFragment[] | null;
  watchStatus?: ProgressFragment[] | null;
}

export interface LibraryKind {
  type: LibraryType;
  label: string;
  /** The name that the server gives such a library, so that both ways of adding a folder meet. */
  defaultName: string;
  icon: LucideIcon;
}

const kinds: Record<LibraryType, LibraryKind> = {
  MOVIE: { type: "MOVIE", label: "Films", defaultName: "Movies", icon: Film },
  SHOW: { type: "SHOW", label: "Shows", defaultName: "Shows", icon: Tv },
  MUSIC: { type: "MUSIC", label: "Music", defaultName: "Music", icon: Music },
  BOOK: { type: "BOOK", label: "Books", defaultName: "Books", icon: BookOpen },
  COMIC: { type: "COMIC", label: "Comics", defaultName: "Comics", icon: BookImage },
  PODCAST: { type: "PODCAST", label: "Podcasts", defaultName: "Podcasts", icon: Podcast },
};

/** The kinds of library that a folder can be added to. */
export const libraryKinds = Object.values(kinds).filter(({ type }) => type !== "PODCAST");

export const libraryKind = ({ type }: { type: LibraryType }) => kinds[type];

const rankOf = ({ type }: { type: LibraryType }) => Object.keys(kinds).indexOf(type);

/** Films first and podcasts last, as in the list above. */
export const sortedByKind = (libraries: LibraryFragment[]) =>
  libraries.toSorted((a, b) => rankOf(a) - rankOf(b));
