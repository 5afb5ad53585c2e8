import { type PointerEvent, useRef } from "react";
import type { Controls } from "./controls";

const TAP_PIXELS = 10;
const SWIPE_PIXELS = 50;

/** Handlers for the element on which taps and swipes turn the page. */
export function useGestures(controls: Controls) {
  const down = useRef<{ x: number; y: number }>(undefined);

  function onPointerDown({ isPrimary, button, clientX, clientY }: PointerEvent) {
    // A second finger makes it a pinch.
    down.current = isPrimary && button === 0 ? { x: clientX, y: clientY } : undefined;
  }

  function onPointerUp({ clientX, clientY, target }: PointerEvent) {
    const from = down.current;
    down.current = undefined;
    if (!from || (target instanceof Element && target.closest("button"))) return;
    const [across, along] = [clientX - from.x, clientY - from.y];
    if (Math.hypot(across, along) < TAP_PIXELS) controls.tap(clientX / innerWidth);
    else if (Math.abs(across) > Math.max(SWIPE_PIXELS, Math.abs(along))) {
      controls.turn(across < 0 ? controls.rightward : controls.leftward);
    }
  }

  return { onPointerDown, onPointerUp };
}
