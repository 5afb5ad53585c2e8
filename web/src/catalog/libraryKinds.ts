import { BookImage, BookOpen, Film, Library, type LucideIcon, Music, Tv } from "lucide-react";
import {
  type LibraryType,
  MovieTitlesDocument,
  type MovieTitlesQueryVariables,
  type PictureFragment,
  type ProgressFragment,
  ShowTitlesDocument,
} from "../api/generated";
import type { Paged } from "../api/hooks";
import type { Operation } from "../api/request";
import { paths } from "../paths";

/** Whatever has a poster in a grid. */
export interface Title {
  id: string;
  name: string;
  releaseYear?: number;
  images: PictureFragment[] | null;
  watchStatus?: ProgressFragment[] | null;
}

/** How to list the titles of a library, and link to them. */
export interface Listing {
  noun: string;
  titles: Operation<Paged<Title>, MovieTitlesQueryVariables>;
  titlePath: (id: string) => string;
}

export interface LibraryKind {
  type: LibraryType;
  label: string;
  /** The name that the server gives such a library, so that both ways of adding a folder meet. */
  defaultName: string;
  icon: LucideIcon;
  /** Absent for the kinds that this app has no pages for. */
  listing?: Listing;
}

/** The kinds of library that a folder can be added to. */
export const libraryKinds: LibraryKind[] = [
  {
    type: "MOVIE",
    label: "Films",
    defaultName: "Movies",
    icon: Film,
    listing: { noun: "film", titles: MovieTitlesDocument, titlePath: paths.movie },
  },
  {
    type: "SHOW",
    label: "Shows",
    defaultName: "Shows",
    icon: Tv,
    listing: { noun: "show", titles: ShowTitlesDocument, titlePath: paths.show },
  },
  { type: "MUSIC", label: "Music", defaultName: "Music", icon: Music },
  { type: "BOOK", label: "Books", defaultName: "Books", icon: BookOpen },
  { type: "COMIC", label: "Comics", defaultName: "Comics", icon: BookImage },
];

export function libraryKind({ type }: { type: LibraryType }): LibraryKind {
  const known = libraryKinds.find((kind) => kind.type === type);
  return known ?? { type, label: "Other", defaultName: "Library", icon: Library };
}
