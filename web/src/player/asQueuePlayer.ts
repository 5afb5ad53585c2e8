import type { QueuePlayer } from "../together/QueuePlayer";
import { variantsOf } from "./deliveries";
import { positionIn } from "./programme";
import type { Screening } from "./Screening";

/** Lets heartbeats, remote controls and parties see and steer a screening. */
export function asQueuePlayer(
  screening: Screening,
  queueId: string,
  close: () => void,
): QueuePlayer {
  const playback = () => screening.state.playback;
  return {
    queueId,
    place() {
      const { started, position, paused, failure, delivery } = playback().state;
      if (!started) return undefined;
      return {
        queueId,
        itemId: screening.state.programme.id,
        positionMs: Math.round((position + playback().version.progressOffset) * 1000),
        isPlaying: !paused && !failure,
        repeatMode: screening.state.repeatMode,
        streamSettings: delivery?.kind === "stream" ? variantsOf(delivery) : undefined,
      };
    },
    onMilestone: (listener) => screening.on("milestone", listener),
    play: () => playback().setPaused(false),
    pause: () => playback().setPaused(true),
    seek: (positionMs) => playback().seek(positionIn(playback().version, positionMs)),
    next: () => screening.move(1),
    previous: () => screening.move(-1),
    skipTo: (itemId) => void screening.skipTo(itemId),
    setRepeatMode: (mode) => screening.setRepeatMode(mode),
    reloadQueue: () => void screening.reloadQueue(),
    stop: close,
  };
}
