import type { FileSliceFragment, PlayableFileFragment } from "../api/generated";

/** A stretch of one file. All times are in seconds, and a duration of zero is unknown. */
export interface Clip {
  file: PlayableFileFragment;
  startInFile: number;
  startInVersion: number;
  duration: number;
}

/** One way to watch a film or an episode from beginning to end. */
export interface Version {
  id: string;
  clips: [Clip, ...Clip[]];
  duration: number;
  /** The server counts progress from the start of the first file, which may hold earlier episodes. */
  progressOffset: number;
}

export function movieVersions(files: PlayableFileFragment[] | null): Version[] {
  return episodeVersions(
    (files ?? []).map((mediaFile) => ({
      mediaFile,
      startInMilliseconds: 0,
      durationInMilliseconds: mediaFile.durationInMilliseconds ?? 0,
    })),
  );
}

/** Joins the numbered parts of each edition; any other file is a version by itself. Best first. */
export function episodeVersions(slices: FileSliceFragment[] | null): Version[] {
  const groups = new Map<string, FileSliceFragment[]>();
  for (const slice of slices ?? []) {
    const { id, part, edition } = slice.mediaFile;
    const key = part === null ? id : `parts of ${edition}`;
    groups.set(key, [...(groups.get(key) ?? []), slice]);
  }
  return [...groups.values()].flatMap(joinParts);
}

function joinParts(parts: FileSliceFragment[]): Version[] {
  const clips: Clip[] = [];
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

export function clipAt({ clips }: Version, position: number): Clip {
  return clips.findLast((clip) => clip.startInVersion <= position) ?? clips[0];
}

export function streamsOf(file: PlayableFileFragment, type: "VIDEO" | "AUDIO") {
  return (file.mediaFileStreams ?? []).flatMap((stream) =>
    stream?.codecType === type ? [stream] : [],
  );
}
