import {
  EndSessionDocument,
  PlaybackCommandsDocument,
  type PlaybackCommandsSubscription,
} from "../api/generated";
import { subscribe } from "../api/live";
import { refreshReads } from "../api/queryClient";
import { request } from "../api/request";
import { sessionToken } from "../api/session";
import { announce } from "./announcement";
import { noteRemoteStart } from "./autoplay";
import { commandDevice } from "./commands";
import { thisDeviceId } from "./identity";
import { sendHeartbeat } from "./outbox";
import type { QueuePlayer } from "./QueuePlayer";

const HEARTBEAT_MS = 10_000;

/** The players of this tab that own a session, by queue. A hand-off takes one out. */
const leaders = new Map<string, QueuePlayer>();

export const leaderOf = (queueId: string) => leaders.get(queueId);

function obey(player: QueuePlayer, order: PlaybackCommandsSubscription["playbackCommands"]) {
  const { command, positionInMilliseconds, playQueueItemId, repeatMode } = order;
  switch (command) {
    case "PLAY":
      if (!player.place()?.isPlaying) noteRemoteStart();
      return player.play();
    case "PAUSE":
      return player.pause();
    case "NEXT":
      return player.next();
    case "PREVIOUS":
      return player.previous();
    case "SEEK":
      return positionInMilliseconds !== null && player.seek(positionInMilliseconds);
    case "SKIP_TO_ITEM":
      return playQueueItemId && player.skipTo(playQueueItemId);
    case "SET_REPEAT":
      return repeatMode && player.setRepeatMode(repeatMode);
    case "QUEUE_CHANGED":
      return player.reloadQueue();
    case "STOP":
      announce({ text: "Playback was stopped by remote control." });
      return player.stop();
  }
}

/** Unless another player here has taken it up. Without a connection, it lapses by itself. */
async function endSession(queueId: string) {
  if (leaders.has(queueId) || !sessionToken()) return;
  await request(EndSessionDocument, { queueId, deviceId: thisDeviceId }).catch(() => undefined);
}

/** Sends heartbeats and obeys remote controls, until the returned function is called. */
export function lead(player: QueuePlayer): () => void {
  const { queueId } = player;
  leaders.set(queueId, player);
  const isLeading = () => leaders.get(queueId) === player;

  async function beat({ isLeaving = false, atOnce = false } = {}) {
    const place = isLeading() && player.place();
    if (place) await sendHeartbeat(isLeaving ? { ...place, isPlaying: false } : place, { atOnce });
  }

  const beatBeforeUnload = () => beat({ isLeaving: true, atOnce: true });
  const timer = setInterval(() => beat(), HEARTBEAT_MS);
  const stopListening = player.onMilestone(() => beat());
  const unsubscribe = subscribe(PlaybackCommandsDocument, { queueId }, ({ playbackCommands }) =>
    obey(player, playbackCommands),
  );
  window.addEventListener("pagehide", beatBeforeUnload);
  void beat();

  return () => {
    clearInterval(timer);
    stopListening();
    unsubscribe();
    window.removeEventListener("pagehide", beatBeforeUnload);
    if (!isLeading()) return;
    void beat({ isLeaving: true })
      .then(() => endSession(queueId))
      .then(refreshReads);
    leaders.delete(queueId);
  };
}

/** Has another device carry on from here. If that cannot be reached, this one plays on. */
export async function handOff(player: QueuePlayer, deviceId: string) {
  const { queueId } = player;
  const place = player.place();
  // From here on it is silent, as a late heartbeat would claim the session back.
  leaders.delete(queueId);
  player.pause();
  try {
    if (place) await sendHeartbeat({ ...place, isPlaying: false });
    const positionMs = place && Math.round(place.positionMs);
    await commandDevice({ deviceId, command: "TAKEOVER_QUEUE", queueId, positionMs });
  } catch (error) {
    leaders.set(queueId, player);
    if (place?.isPlaying) player.play();
    throw error;
  }
  announce({ text: "Playback has moved to your other device." });
  player.stop();
}
