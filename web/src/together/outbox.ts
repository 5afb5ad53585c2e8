// Progress is written down before it is sent, and struck out once the server has it.
import { HeartbeatDocument, LateHeartbeatDocument } from "../api/generated";
import { refreshReads } from "../api/queryClient";
import { failedWith, request } from "../api/request";
import { sessionToken } from "../api/session";
import { serverNow } from "./clock";
import { thisDeviceId } from "./identity";
import type { QueuePlace } from "./QueuePlayer";

/** How long a request without an answer may hold up those behind it. */
const PATIENCE_MS = 10_000;

type Unsent = { queueId: string; itemId: string; positionMs: number; playedAt: string };

let keyPrefix = "playhouse.unsent..";
let lastTurn: Promise<unknown> = Promise.resolve();

/** Users who share a browser each have their own, as only a queue's owner can report on it. */
export function openOutbox(userId: string) {
  keyPrefix = `playhouse.unsent.${userId}.`;
}

function read(key: string): Unsent | null {
  try {
    return JSON.parse(localStorage.getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/** One at a time, so that an older position never lands after a newer one. */
function inTurn(task: () => Promise<unknown>): Promise<unknown> {
  const giveUp = () => new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  lastTurn = lastTurn.then(() => Promise.race([task(), giveUp()]));
  return lastTurn;
}

/** Returns whether the report is dealt with: taken, or refused in a way that will not change. */
async function settle(key: string, positionMs: number, sending: Promise<unknown>) {
  const isSettled = await sending.then(
    () => true,
    (error) => failedWith(error, "BAD_REQUEST") || failedWith(error, "NOT_FOUND"),
  );
  if (isSettled && read(key)?.positionMs === positionMs) localStorage.removeItem(key);
  return isSettled;
}

/** Never fails. A page that is closing cannot wait for its turn, and sends `atOnce`. */
export function sendHeartbeat(place: QueuePlace, { atOnce = false } = {}): Promise<unknown> {
  const { queueId, itemId, repeatMode, streamSettings } = place;
  const progress = { queueId, itemId, positionMs: Math.round(place.positionMs) };
  const serverTimeMs = serverNow();
  const key = keyPrefix + itemId;
  // A paused player keeps its first time, so that it cannot undo what was played elsewhere since.
  if (read(key)?.positionMs !== progress.positionMs) {
    const unsent: Unsent = { ...progress, playedAt: new Date(serverTimeMs).toISOString() };
    try {
      localStorage.setItem(key, JSON.stringify(unsent));
    } catch {
      // Full storage is no reason not to send it.
    }
  }

  async function send() {
    // After a long wait or after signing out, it is left to `sendUnsent`.
    if (serverNow() - serverTimeMs > PATIENCE_MS || !sessionToken()) return;
    const playState = place.isPlaying ? "PLAYING" : "PAUSED";
    const sending = request(
      HeartbeatDocument,
      { ...progress, playState, deviceId: thisDeviceId, serverTimeMs, repeatMode, streamSettings },
      { keepalive: true },
    );
    await settle(key, progress.positionMs, sending);
  }
  return atOnce ? send() : inTurn(send);
}

/** Sends what could not be sent at the time, also by a page that has since been closed. */
export function sendUnsent(): Promise<unknown> {
  return inTurn(async () => {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(keyPrefix));
    for (const key of keys) {
      const unsent = read(key);
      if (!unsent) continue;
      if (!(await settle(key, unsent.positionMs, request(LateHeartbeatDocument, unsent)))) return;
    }
    if (keys.length > 0) void refreshReads();
  });
}
