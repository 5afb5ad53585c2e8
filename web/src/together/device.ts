import {
  DeviceCommandsDocument,
  type DeviceCommandsSubscription,
  PingDeviceDocument,
  RegisterDeviceDocument,
} from "../api/generated";
import { subscribe } from "../api/live";
import { request } from "../api/request";
import { announce } from "./announcement";
import { noteRemoteStart } from "./autoplay";
import { serverNow, synchroniseClock } from "./clock";
import { competeForFront, isFrontTab } from "./frontTab";
import { thisDeviceId as deviceId, nameDevice } from "./identity";
import { handOff, leaderOf } from "./lead";
import { openMedia, openQueue } from "./open";
import { sendUnsent } from "./outbox";

const PING_MS = 20_000;
/** A device that wakes from sleep should not act on what was asked of it long ago. */
const STALE_MS = 30_000;

async function obey(order: DeviceCommandsSubscription["deviceCommands"]) {
  const { command, playQueueId, targetDeviceId, mediaType, mediaId } = order;
  if (serverNow() - Date.parse(order.timestamp) > STALE_MS) return;
  if (command === "HANDOFF_QUEUE") {
    const player = playQueueId && leaderOf(playQueueId);
    if (player && targetDeviceId) await handOff(player, targetDeviceId);
    return;
  }
  if (!isFrontTab()) return;
  noteRemoteStart();
  if (command === "PLAY_MEDIA") {
    if (mediaType && mediaId) await openMedia(mediaType, mediaId, order.startId);
  } else if (playQueueId) {
    const role = command === "START_FOLLOW" ? "follower" : "owner";
    await openQueue(playQueueId, role, order.positionInMilliseconds ?? undefined);
  }
}

/** Keeps this browser online as a device and obeys commands, until the returned function is called. */
export function actAsDevice(): () => void {
  let unsubscribe: (() => void) | undefined;
  let isOver = false;

  async function showPresence() {
    const isKnown = unsubscribe && (await request(PingDeviceDocument, { deviceId })).pingDevice;
    if (isKnown || isOver) return;
    await request(RegisterDeviceDocument, { deviceId, name: nameDevice(navigator.userAgent) });
    if (isOver) return;
    unsubscribe ??= subscribe(DeviceCommandsDocument, { deviceId }, ({ deviceCommands }) =>
      obey(deviceCommands).catch((error: Error) => announce({ text: error.message })),
    );
  }

  function keepUp() {
    void synchroniseClock();
    void sendUnsent();
    // The shell already says when the server is out of reach, and the next round tries again.
    showPresence().catch(() => undefined);
  }

  const stopCompeting = competeForFront();
  const timer = setInterval(keepUp, PING_MS);
  keepUp();
  return () => {
    isOver = true;
    clearInterval(timer);
    stopCompeting();
    unsubscribe?.();
  };
}
