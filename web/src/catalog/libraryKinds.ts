import { Film, type LucideIcon, Tv } from "lucide-react";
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
  releaseYear: number;
  images: PictureFragment[] | null;
  watchStatus?: ProgressFragment[] | null;
}

export interface LibraryKind {
  type: LibraryType;
  label: string;
  noun: string;
  icon: LucideIcon;
  titles: Operation<Paged<Title>, MovieTitlesQueryVariables>;
  titlePath: (id: string) => string;
}

const films: LibraryKind = {
  type: "MOVIE",
  label: "Films",
  noun: "film",
  icon: Film,
  titles: MovieTitlesDocument,
  titlePath: paths.movie,
};

const shows: LibraryKind = {
  type: "SHOW",
  label: "Shows",
  noun: "show",
  icon: Tv,
  titles: ShowTitlesDocument,
  titlePath: paths.show,
};

/** The kinds of library that this app can show. */
export const libraryKinds = [films, shows];

export function libraryKind({ type }: { type: LibraryType }): LibraryKind {
  return libraryKinds.find((kind) => kind.type === type) ?? films;
}
