import {
  AnalyseAlbumDocument,
  AnalyseEpisodeDocument,
  AnalyseMovieDocument,
  AnalysePersonDocument,
  AnalyseShowDocument,
  AnalyseTrackDocument,
  EditableAlbumDocument,
  EditableBookDocument,
  EditableEpisodeDocument,
  EditableMovieDocument,
  EditablePersonDocument,
  EditableSeriesDocument,
  EditableShowDocument,
  EditableTrackDocument,
} from "../../api/generated";
import type { Operation } from "../../api/request";
import type { ItemKind } from "../../catalog/ItemActions";
import { paths } from "../../paths";
import type { EditableItem, FieldName } from "./edits";

/** What an admin can correct about one kind of item. */
export interface CorrectableKind {
  noun: string;
  read: Operation<{ item: EditableItem | null }, { id: string }>;
  fields: FieldName[];
  analyse?: Operation<unknown, { id: string }>;
  /** The page of a kind that has matches of its own. Episodes and tracks follow their parent's. */
  matchedPage?: (id: string) => string;
}

const ALL_FIELDS: FieldName[] = ["title", "year", "released", "genres", "description"];
const PART_FIELDS = ALL_FIELDS.filter((field) => field !== "year");

const kinds: Record<string, CorrectableKind> = {
  MOVIE: {
    noun: "Film",
    read: EditableMovieDocument,
    fields: ALL_FIELDS,
    analyse: AnalyseMovieDocument,
    matchedPage: paths.movie,
  },
  SHOW: {
    noun: "Show",
    read: EditableShowDocument,
    fields: ALL_FIELDS,
    analyse: AnalyseShowDocument,
    matchedPage: paths.show,
  },
  EPISODE: {
    noun: "Episode",
    read: EditableEpisodeDocument,
    fields: PART_FIELDS,
    analyse: AnalyseEpisodeDocument,
  },
  ALBUM: {
    noun: "Album",
    read: EditableAlbumDocument,
    fields: ALL_FIELDS,
    analyse: AnalyseAlbumDocument,
    matchedPage: paths.album,
  },
  TRACK: {
    noun: "Track",
    read: EditableTrackDocument,
    fields: PART_FIELDS,
    analyse: AnalyseTrackDocument,
  },
  BOOK: { noun: "Book", read: EditableBookDocument, fields: ALL_FIELDS, matchedPage: paths.book },
  SERIES: {
    noun: "Series",
    read: EditableSeriesDocument,
    fields: ALL_FIELDS,
    matchedPage: paths.series,
  },
  PERSON: {
    noun: "Person",
    read: EditablePersonDocument,
    fields: ["description"],
    analyse: AnalysePersonDocument,
    matchedPage: paths.person,
  },
} satisfies Partial<Record<ItemKind, CorrectableKind>>;

/** Nothing for podcasts and their episodes, which are what their feed says. */
export const correctableKind = (kind: string): CorrectableKind | undefined => kinds[kind];
