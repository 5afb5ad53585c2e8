import type { VolumeFragment } from "../api/generated";
import { ProgressBar, WatchedMark } from "../catalog/marks";
import { PosterCard } from "../catalog/Poster";
import { joinKnown } from "../format";
import { paths } from "../paths";
import { formatShare, isRead, shareRead, volumeNumber } from "./volumes";

function describe(volume: VolumeFragment): string {
  const share = shareRead(volume);
  return joinKnown([volumeNumber(volume), isRead(volume) ? "Read" : share && formatShare(share)]);
}

/** The entries of a `.poster-grid` or a `.poster-shelf`. */
export function VolumeCards({ volumes }: { volumes: VolumeFragment[] }) {
  return volumes.map((volume) => (
    <PosterCard
      key={volume.id}
      title={volume}
      href={paths.book(volume.id)}
      detail={describe(volume)}
    >
      {isRead(volume) && <WatchedMark />}
      <ProgressBar seconds={shareRead(volume)} duration={1} />
    </PosterCard>
  ));
}
