import {
  FollowQueueDocument,
  type LiveSessionFragment,
  NowPlayingDocument,
  PlaybackCommandsDocument,
} from "../api/generated";
import { subscribe } from "../api/live";
import { request } from "../api/request";
import { announce } from "./announcement";
import { noteRemoteStart } from "./autoplay";
import { serverNow } from "./clock";
import { thisDeviceId } from "./identity";
import { decideCorrection, isNearEnd } from "./inStep";
import type { QueuePlayer } from "./QueuePlayer";

const RENEW_MS = 20_000;
const CHECK_MS = 500;
const LONG_AGO = Number.NEGATIVE_INFINITY;
const REFUSALS = {
  NOT_FOUND: "The session has ended, or is no longer open to you.",
  NO_LIBRARY_ACCESS: "This session plays from a library that is not shared with you.",
};

/** Steers the player by the leader's heartbeats. `onGone` is called when those are out of sight. */
function keepInStep(player: QueuePlayer, onGone: () => void): () => void {
  let leader: LiveSessionFragment | undefined;
  let jumpedAt = LONG_AGO;
  let hasJoinedIn = false;

  function correct() {
    const place = player.place();
    if (!leader || !place) return;
    hasJoinedIn ||= place.isPlaying && place.itemId === leader.playQueueItemId;
    // Stopping at the end is not the viewer's own pause.
    if (isNearEnd(leader, serverNow())) hasJoinedIn = false;
    const follower = { place, hasJoinedIn, msSinceJump: performance.now() - jumpedAt };
    const { skipTo, seekToMs, setPlaying } = decideCorrection(follower, leader, serverNow());
    if (skipTo || seekToMs !== undefined) jumpedAt = performance.now();
    if (skipTo) player.skipTo(skipTo);
    if (seekToMs !== undefined) player.seek(seekToMs);
    if (setPlaying === true) {
      noteRemoteStart();
      player.play();
    }
    if (setPlaying === false) player.pause();
    if (leader.repeatMode && leader.repeatMode !== place.repeatMode) {
      player.setRepeatMode(leader.repeatMode);
    }
  }

  const timer = setInterval(correct, CHECK_MS);
  const unsubscribe = subscribe(NowPlayingDocument, {}, ({ nowPlaying }) => {
    const before = leader;
    leader = nowPlaying.find(({ playQueueId }) => playQueueId === player.queueId);
    if (!leader) return before && onGone();
    if (leader.updatedAt !== before?.updatedAt) jumpedAt = LONG_AGO;
    if (
      leader.playState !== before?.playState ||
      leader.playQueueItemId !== before.playQueueItemId
    ) {
      hasJoinedIn = false;
    }
    correct();
  });
  return () => {
    clearInterval(timer);
    unsubscribe();
  };
}

/** Plays along with another's session, until the returned function is called. */
export function follow(player: QueuePlayer): () => void {
  const { queueId } = player;
  let hasLeft = false;

  function end(text: string) {
    if (hasLeft) return;
    announce({ text });
    player.stop();
  }

  // Without a connection the film plays on, and the next renewal takes the seat again.
  const setSeat = (active: boolean) =>
    request(
      FollowQueueDocument,
      { queueId, deviceId: thisDeviceId, active },
      { keepalive: true },
    ).then(
      ({ followPlayQueue }) => followPlayQueue,
      () => undefined,
    );

  async function renew() {
    const result = await setSeat(true);
    if (result && result !== "OK") end(REFUSALS[result]);
  }

  const giveUpSeat = () => void setSeat(false);
  const renewal = setInterval(renew, RENEW_MS);
  const stopSteering = keepInStep(player, renew);
  const unsubscribe = subscribe(PlaybackCommandsDocument, { queueId }, ({ playbackCommands }) => {
    const { command, targetDeviceId } = playbackCommands;
    if (command === "QUEUE_CHANGED") player.reloadQueue();
    if (command === "STOP") end("The session has ended.");
    if (command === "STOP_FOLLOW" && targetDeviceId === thisDeviceId) {
      end("The host has removed you from the session.");
    }
  });
  window.addEventListener("pagehide", giveUpSeat);
  void renew();

  return () => {
    hasLeft = true;
    clearInterval(renewal);
    stopSteering();
    unsubscribe();
    window.removeEventListener("pagehide", giveUpSeat);
    giveUpSeat();
  };
}
