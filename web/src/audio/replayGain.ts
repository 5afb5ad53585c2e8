import { type Entry, neighbour } from "./entries";

/** Whether a track is heard as a part of its album, whose quiet pieces must stay quiet. */
function isInAlbum(entry: Entry, entries: Entry[]): boolean {
  return (["before", "after"] as const).some(
    (side) => neighbour(entries, entry, side)?.parent.href === entry.parent.href,
  );
}

/** The factor that brings a track to the common loudness, as far as that does not clip. */
export function gainOf(entry: Entry, entries: Entry[], isShuffled: boolean): number {
  const tags = entry.file?.replayGain;
  if (!tags) return 1;
  const album = { decibels: tags.albumGainDb, peak: tags.albumPeak };
  const track = { decibels: tags.trackGainDb, peak: tags.trackPeak };
  const [wanted, other] =
    !isShuffled && isInAlbum(entry, entries) ? [album, track] : [track, album];
  const { decibels, peak } = wanted.decibels === null ? other : wanted;
  // A track that does not state its peak may be at full scale already.
  return Math.min(10 ** ((decibels ?? 0) / 20), 1 / (peak || 1));
}
