import { expect, test } from "@playwright/test";
import type { LiveSessionFragment } from "../src/api/generated";
import { decideCorrection } from "../src/together/inStep";

const NOW = 1_000_000;

/** Unless told otherwise, both play the same item at 12 seconds of 60. */
function correction(
  {
    positionMs = 12_000,
    isPlaying = true,
    itemId = "first",
    hasJoinedIn = true,
    msSinceJump = 60_000,
  },
  leader: Partial<LiveSessionFragment> = {},
) {
  const session = {
    playQueueItemId: "first",
    playState: "PLAYING",
    anchorPositionMs: 10_000,
    anchorServerTimeMs: NOW - 2000,
    durationInMilliseconds: 60_000,
    ...leader,
  } as LiveSessionFragment;
  const place = { queueId: "queue", itemId, positionMs, isPlaying, repeatMode: "NONE" } as const;
  return decideCorrection({ place, hasJoinedIn, msSinceJump }, session, NOW);
}

test("a follower is corrected only when that helps", () => {
  expect(correction({ positionMs: 12_500 }), "a small drift").toEqual({});
  expect(correction({ positionMs: 9000 }), "a large one").toEqual({ seekToMs: 12_000 });
  expect(correction({ positionMs: 9000, msSinceJump: 1000 }), "just after a seek").toEqual({});
  expect(correction({}, { playState: "PAUSED" }), "the leader's pause").toEqual({
    seekToMs: 10_000,
    setPlaying: false,
  });
  expect(correction({ isPlaying: false, hasJoinedIn: false }), "the leader's start").toEqual({
    setPlaying: true,
  });
  expect(correction({ isPlaying: false, positionMs: 0 }), "the viewer's own pause").toEqual({});
  expect(correction({ itemId: "second" }), "another item").toEqual({ skipTo: "first" });
  expect(
    correction({ itemId: "second" }, { anchorPositionMs: 57_500 }),
    "ahead at the end",
  ).toEqual({});
});
