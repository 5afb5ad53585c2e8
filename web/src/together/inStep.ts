import type { LiveSessionFragment } from "../api/generated";
import type { QueuePlace } from "./QueuePlayer";

/** A seek is heard and seen, so a small drift is the lesser evil. A still picture can be exact. */
const TOLERANCE_MS = { PLAYING: 750, PAUSED: 200 };
/** A seek may start a transcode, and another too soon would start it over. */
const SETTLING_MS = 5000;

/** Where a session is at this time on the server's clock. */
export function positionAt(session: LiveSessionFragment, serverTimeMs: number): number {
  const anchorMs = session.anchorPositionMs ?? session.progressInMilliseconds;
  const anchoredAt = session.anchorServerTimeMs ?? Date.parse(session.updatedAt);
  const playedMs = session.playState === "PLAYING" ? Math.max(0, serverTimeMs - anchoredAt) : 0;
  return Math.min(anchorMs + playedMs, session.durationInMilliseconds || Number.POSITIVE_INFINITY);
}

/** Whoever reaches the end first moves on or stops, and is not called back for the last moment. */
export function isNearEnd(session: LiveSessionFragment, serverTimeMs: number): boolean {
  const endMs = session.durationInMilliseconds || Number.POSITIVE_INFINITY;
  return endMs - positionAt(session, serverTimeMs) < 2 * TOLERANCE_MS[session.playState];
}

export interface Correction {
  skipTo?: string;
  seekToMs?: number;
  setPlaying?: boolean;
}

export interface Follower {
  place: QueuePlace;
  /** Since the last seek or skip towards the leader's present anchor. */
  msSinceJump: number;
  /** Whether it has played since the leader last started. If so, a pause is the viewer's own. */
  hasJoinedIn: boolean;
}

/** What a follower must do to be in step. */
export function decideCorrection(
  { place, msSinceJump, hasJoinedIn }: Follower,
  leader: LiveSessionFragment,
  serverTimeMs: number,
): Correction {
  const isLeaderPlaying = leader.playState === "PLAYING";
  const mayJump = msSinceJump >= SETTLING_MS;
  const targetMs = positionAt(leader, serverTimeMs);
  const tolerance = TOLERANCE_MS[leader.playState];
  const isEnding = isNearEnd(leader, serverTimeMs);

  if (leader.playQueueItemId && leader.playQueueItemId !== place.itemId) {
    return mayJump && !isEnding ? { skipTo: leader.playQueueItemId } : {};
  }
  if (isLeaderPlaying && (isEnding || (hasJoinedIn && !place.isPlaying))) return {};
  const isAdrift = Math.abs(place.positionMs - targetMs) > tolerance;
  return {
    seekToMs: isAdrift && mayJump ? targetMs : undefined,
    setPlaying: place.isPlaying === isLeaderPlaying ? undefined : isLeaderPlaying,
  };
}
