import { useSyncExternalStore } from "react";
import { onSessionChange, sessionToken } from "../api/session";
import { Listeners } from "../Listeners";
import type { AudioPlayer, AudioState } from "./AudioPlayer";

interface Current {
  player?: AudioPlayer;
  state?: AudioState;
  /** Why the last thing that was asked of the player could not be done. */
  problem?: string;
}

let current: Current = {};
const listeners = new Listeners();

export const currentAudio = () => current;

export function changeCurrentAudio(change: Current) {
  current = { ...current, ...change };
  listeners.notify();
}

/** Renders again only when the selected value changes, and so not as the clock runs. */
export function useAudio<Value>(select: (current: Current) => Value): Value {
  return useSyncExternalStore(listeners.add, () => select(current));
}

export function showProblem(cause: unknown) {
  changeCurrentAudio({ problem: cause instanceof Error ? cause.message : String(cause) });
}

onSessionChange(() => {
  if (!sessionToken()) current.player?.stop();
});
