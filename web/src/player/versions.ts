import type { PlayableFileFragment } from "../api/generated";

type AnyFile = PlayableFileFragment;

interface Slice<File> {
  mediaFile: File;
  startInMilliseconds: number;
  durationInMilliseconds: number;
}

/** A stretch of one file. All times are in seconds, and a duration of zero is unknown. */
export interface Clip<File = AnyFile> {
  file: File;
  startInFile: number;
  startInVersion: number;
  duration: number;
}

/** One way to watch a film or an episode from beginning to end. */
export interface Version<File = AnyFile> {
  id: string;
  clips: [Clip<File>, ...Clip<File>[]];
  duration: number;
  /** The server counts progress from the start of the first file, which may hold earlier episodes. */
  progressOffset: number;
}

export function movieVersions<File extends AnyFile>(files: File[] | null): Version<File>[] {
  return episodeVersions(
    (files ?? []).map((mediaFile) => ({
      mediaFile,
      startInMilliseconds: 0,
      durationInMilliseconds: mediaFile.durationInMilliseconds ?? 0,
    })),
  );
}

/** Joins the numbered parts of each edition; any other file is a version by itself. Best first. */
export function episodeVersions<File extends AnyFile>(
  slices: Slice<File>[] | null,
): Version<File>[] {
  const groups = new Map<string, Slice<File>[]>();
  for (const slice of slices ?? []) {
    const { id, part, edition } = slice.mediaFile;
    const key = part === null ? id : `parts of ${edition}`;
    groups.set(key, [...(groups.get(key) ?? []), slice]);
  }
  return [...groups.values()].flatMap(joinParts);
}

function joinParts<File extends AnyFile>(parts: Slice<File>[]): Version<File>[] {
  const clips: Clip<File>[] = [];
  let elapsed = 0;
  for (const slice of parts.toSorted(
    (a, b) => Number(a.mediaFile.part) - Number(b.mediaFile.part),
  )) {
    // A second copy of a part would play it twice.
    if (clips.at(-1)?.file.part === slice.mediaFile.part) continue;
    const duration = slice.durationInMilliseconds / 1000;
    const startInFile = slice.startInMilliseconds / 1000;
    clips.push({ file: slice.mediaFile, startInFile, startInVersion: elapsed, duration });
    elapsed += duration;
  }
  const [first, ...rest] = clips;
  if (!first) return [];
  const progressOffset = first.startInFile;
  return [{ id: first.file.id, clips: [first, ...rest], duration: elapsed, progressOffset }];
}

export function clipAt<File>({ clips }: Version<File>, position: number): Clip<File> {
  return clips.findLast((clip) => clip.startInVersion <= position) ?? clips[0];
}

export const fileTime = (clip: Clip, position: number) =>
  position - clip.startInVersion + clip.startInFile;

export const versionTime = (clip: Clip, timeInFile: number) =>
  timeInFile - clip.startInFile + clip.startInVersion;

export function streamsOf<Stream extends { codecType: string }>(
  file: { mediaFileStreams: (Stream | null)[] | null },
  type: "VIDEO" | "AUDIO" | "SUBTITLE" | "EXTERNAL_SUBTITLE",
): Stream[] {
  return (file.mediaFileStreams ?? []).flatMap((stream) =>
    stream?.codecType === type ? [stream] : [],
  );
}
