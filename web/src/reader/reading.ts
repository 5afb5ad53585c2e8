import type { BookFileFragment, BookToReadQuery } from "../api/generated";
import { ApiError, UNREACHABLE_MESSAGE } from "../api/request";

export type Book = NonNullable<BookToReadQuery["bookById"]>;

export interface Place {
  /** In the form of the app that saved it. Where that is not understood, `progress` stands in. */
  location: string;
  /** The share of the book up to the end of the open page. */
  progress: number;
}

export const BEGINNING: Place = { location: "", progress: 0 };

/** What each kind of reader is given. */
export interface ReaderProps {
  book: Book;
  file: BookFileFragment;
  start: Place;
  /** Not called for the start, so that a mere look leaves the place of another app as it is. */
  onMove: (place: Place) => void;
}

/** Fetches from a route that the stream cookie opens. Its errors are fit to show. */
export async function fetchOk(url: string | URL, options?: RequestInit): Promise<Response> {
  const response = await fetch(url, options).catch(() => {
    throw new ApiError(UNREACHABLE_MESSAGE, "UNREACHABLE");
  });
  if (!response.ok) throw new Error(`The server answered with status ${response.status}.`);
  return response;
}
