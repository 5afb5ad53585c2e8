import { useSyncExternalStore } from "react";
import { onSessionChange, sessionToken } from "../api/session";
import type { AudioPlayer, AudioState } from "./AudioPlayer";

interface Current {
  player?: AudioPlayer;
  state?: AudioState;
  /** Why the last thing that was asked of the player could not be done. */
  problem?: string;
}

let current: Current = {};
const listeners = new Set<() => void>();

export const currentAudio = () => current;

export function changeCurrentAudio(change: Current) {
  current = { ...current, ...change };
  for (const listener of listeners) listener();
}

function onChange(listener: () => void) {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** Renders again only when the selected value changes, and so not as the clock runs. */
export function useAudio<Value>(select: (current: Current) => Value): Value {
  return useSyncExternalStore(onChange, () => select(current));
}

export function showProblem(cause: unknown) {
  changeCurrentAudio({ problem: cause instanceof Error ? cause.message : String(cause) });
}

onSessionChange(() => {
  if (!sessionToken()) current.player?.stop();
});
