import type { MediaSegmentType } from "../api/generated";
import type { PlaybackState } from "./Playback";
import { fileTime, versionTime } from "./versions";

/** An intro or the credits. */
export interface Segment {
  type: MediaSegmentType;
  /** Where skipping it leads, in seconds into the version. */
  end: number;
}

/** So few seconds are not worth skipping, nor worth showing after the credits. */
const MOMENT = 1;

export function currentSegment(
  { clip, position, duration }: PlaybackState,
  episodeId: string | undefined,
): Segment | undefined {
  const nowMs = fileTime(clip, position) * 1000;
  const segment = clip.file.segments?.find(
    (segment) =>
      (segment.episodeId ?? undefined) === episodeId &&
      segment.startInMilliseconds <= nowMs &&
      nowMs < segment.endInMilliseconds,
  );
  if (!segment) return undefined;
  const end = versionTime(clip, segment.endInMilliseconds / 1000);
  if (end > duration - MOMENT) return { type: segment.type, end: duration };
  return position < end - MOMENT ? { type: segment.type, end } : undefined;
}

const LAST_SECONDS = 20;

/** Stands in for the credits where none were found. */
export const isNearEnd = ({ position, duration }: PlaybackState) =>
  duration > 0 && duration - position <= Math.min(LAST_SECONDS, duration / 10);
