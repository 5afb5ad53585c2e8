import type { VolumeFragment } from "../api/generated";

export const isRead = (book: Pick<VolumeFragment, "progress">) => book.progress?.finished ?? false;

/** How far into a book its reader is, from 0 to 1; zero if it is unstarted or finished. */
export const shareRead = (book: VolumeFragment) =>
  isRead(book) ? 0 : (book.progress?.progress ?? 0);

export const formatShare = (share: number) => `${Math.round(share * 100)}%`;

export const volumeNumber = ({ seriesIndex }: VolumeFragment) =>
  seriesIndex === null ? undefined : `Volume ${seriesIndex}`;

type DatedVolume = VolumeFragment & { progress: { updatedAt: string } | null };

/** The volume read last or, once that is finished, the next unread one. */
export function volumeToContinue(volumes: DatedVolume[]): VolumeFragment | undefined {
  const times = volumes.map(({ progress }) => (progress ? Date.parse(progress.updatedAt) : 0));
  const onward = volumes.slice(times.indexOf(Math.max(...times)));
  return [...onward, ...volumes].find((volume) => !isRead(volume));
}
