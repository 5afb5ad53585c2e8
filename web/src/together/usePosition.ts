import { useEffect, useReducer } from "react";
import type { LiveSessionFragment } from "../api/generated";
import { serverNow } from "./clock";
import { positionAt } from "./inStep";

/** A session's position in milliseconds, which runs on between its heartbeats. */
export function usePosition(session: LiveSessionFragment): number {
  const [, tick] = useReducer((count: number) => count + 1, 0);
  const isPlaying = session.playState === "PLAYING";
  useEffect(() => {
    if (!isPlaying) return;
    const timer = setInterval(tick, 500);
    return () => clearInterval(timer);
  }, [isPlaying]);
  return positionAt(session, serverNow());
}
