import { useEffect, useMemo } from "react";
import { SaveReadingPlaceDocument } from "../api/generated";
import { refreshReads } from "../api/queryClient";
import { failedWith, request } from "../api/request";
import { BEGINNING, fetchOk, type Place } from "./reading";

const SAVE_AFTER_MS = 1000;
const RETRY_AFTER_MS = 5000;

export interface SavedPlace {
  location: string | null;
  progress: number | null;
  mediaFileId: string | null;
}

/** GraphQL does not tell which of a book's files the place is in. */
export async function fetchSavedPlace(bookId: string): Promise<SavedPlace> {
  const url = `/api/book-progress?${new URLSearchParams({ bookId })}`;
  const { reading }: { reading: SavedPlace } = await (await fetchOk(url)).json();
  return reading;
}

/** A location means something only in its own file, and a book read to its end starts again. */
export function startIn(fileId: string, { location, progress, mediaFileId }: SavedPlace): Place {
  if (!progress || progress >= 1) return BEGINNING;
  const isThisFile = (mediaFileId ?? fileId) === fileId;
  return { location: (isThisFile && location) || "", progress };
}

function createSaver(bookId: string, fileId: string) {
  let unsaved: (Place & { readAt: string }) | undefined;
  let timer: number | undefined;

  function saveAfter(delay: number) {
    clearTimeout(timer);
    timer = setTimeout(save, delay);
  }

  async function save() {
    const place = unsaved;
    if (!place) return;
    unsaved = undefined;
    try {
      await request(SaveReadingPlaceDocument, { bookId, fileId, ...place }, { keepalive: true });
    } catch (error) {
      if (!failedWith(error, "UNREACHABLE")) return;
      unsaved ??= place;
      saveAfter(RETRY_AFTER_MS);
    }
  }

  function note(place: Place) {
    unsaved = { ...place, readAt: new Date().toISOString() };
    saveAfter(SAVE_AFTER_MS);
  }

  return { note, save };
}

/** Returns what to call with each new place. It is saved once the reader pauses or leaves. */
export function usePlaceSaver(bookId: string, fileId: string): (place: Place) => void {
  const { note, save } = useMemo(() => createSaver(bookId, fileId), [bookId, fileId]);
  useEffect(() => {
    document.addEventListener("visibilitychange", save);
    return () => {
      document.removeEventListener("visibilitychange", save);
      void save().then(refreshReads);
    };
  }, [save]);
  return note;
}
