import type {
  AudioFileFragment,
  AudioQueueItemFragment,
  PictureFragment,
  ProgressFragment,
} from "../api/generated";
import { findPicture } from "../catalog/facts";
import { paths } from "../paths";

/** A track, a chapter or a podcast's episode in a queue. Times are seconds into its file. */
export interface Entry {
  id: string;
  mediaId: string;
  isSpoken: boolean;
  title: string;
  artist: string;
  /** Its album, book or podcast. */
  parent: { name: string; href: string; cover: PictureFragment | undefined };
  /** Absent for an episode that has not been downloaded. */
  file: AudioFileFragment | undefined;
  start: number;
  end: number;
  resumeAt: number;
}

/** Where in its file an item was left, unless it is unstarted or finished. */
export function leftAt(item: { watchStatus: ProgressFragment[] | null }): number | undefined {
  const status = item.watchStatus?.[0];
  return status && !status.watched ? status.progressInMilliseconds / 1000 : undefined;
}

function parentOf(name: string, href: string, owner: { images: PictureFragment[] | null }) {
  return { name, href, cover: findPicture(owner, "COVER") };
}

function wholeOf(file: AudioFileFragment | undefined) {
  return { file, start: 0, resumeAt: 0, end: (file?.durationInMilliseconds ?? 0) / 1000 };
}

/** Nothing for a video, or for what the listener may not see. */
export function toEntry(item: AudioQueueItemFragment): Entry | undefined {
  const { id, track, chapter, podcastEpisode: episode } = item;
  if (track) {
    return {
      id,
      mediaId: track.id,
      isSpoken: false,
      title: track.name,
      artist: track.artist.name,
      parent: parentOf(track.album.name, paths.album(track.album.id), track.album),
      ...wholeOf(track.mediaFile?.[0]),
    };
  }
  if (chapter) {
    const part = chapter.mediaFileParts?.[0];
    const start = (part?.startInMilliseconds ?? 0) / 1000;
    return {
      id,
      mediaId: chapter.id,
      isSpoken: true,
      title: chapter.name,
      artist: chapter.author.name,
      parent: parentOf(chapter.book.title, paths.book(chapter.book.id), chapter.book),
      file: part?.mediaFile,
      start,
      resumeAt: start,
      end: start + (part?.durationInMilliseconds ?? 0) / 1000,
    };
  }
  if (!episode) return undefined;
  const { podcast } = episode;
  return {
    id,
    mediaId: episode.id,
    isSpoken: true,
    title: episode.title,
    artist: podcast.title,
    parent: parentOf(podcast.title, paths.podcast(podcast.id), podcast),
    ...wholeOf(episode.mediaFile?.[0]),
    resumeAt: leftAt(episode) ?? 0,
  };
}

/** The nearest entry after or before this one that can be played. */
export function neighbour(entries: Entry[], entry: Entry, side: "after" | "before") {
  const ordered = side === "after" ? entries : [...entries].reverse();
  const index = ordered.findIndex(({ id }) => id === entry.id);
  return index < 0 ? undefined : ordered.slice(index + 1).find(({ file }) => file);
}

/** Whether the file simply plays on from one into the other, as with chapter marks. */
export function runsInto(entry: Entry, next: Entry): boolean {
  return entry.file?.id === next.file?.id && next.start > 0 && Math.abs(next.start - entry.end) < 1;
}
