import { useEffectEvent, useLayoutEffect, useState } from "react";
import { toggleFullScreen } from "../player/fullScreen";

export type Step = 1 | -1;

export interface Pager {
  rightToLeft: boolean;
  isAtEnd: boolean;
  turn: (step: Step) => void;
}

export type Controls = ReturnType<typeof useControls>;

/** The share of the width, at each side, in which a tap turns the page. */
const EDGE = 0.3;

/** Whether the browser or the focused control has its own use for this key. */
function isTaken({ key, target, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
  if (ctrlKey || metaKey || altKey) return true;
  if (!(target instanceof Element)) return false;
  return target.matches(key === " " ? "button, [popover] *" : "[popover] *");
}

/** Turns keys and taps into page turns, and shows or hides the bars around the page. */
export function useControls(pager: Pager) {
  const [showsBars, setShowsBars] = useState(true);
  const rightward: Step = pager.rightToLeft ? -1 : 1;
  const leftward: Step = pager.rightToLeft ? 1 : -1;

  function turn(step: Step) {
    // The way on from the last page is in the bars.
    if (step === 1 && pager.isAtEnd) setShowsBars(true);
    else pager.turn(step);
  }

  /** `across` is 0 at the left edge and 1 at the right. */
  function tap(across: number) {
    if (across < EDGE) turn(leftward);
    else if (across > 1 - EDGE) turn(rightward);
    else setShowsBars(!showsBars);
  }

  function press(event: KeyboardEvent) {
    const actions: Record<string, () => void> = {
      ArrowLeft: () => turn(leftward),
      ArrowRight: () => turn(rightward),
      PageUp: () => turn(-1),
      PageDown: () => turn(1),
      " ": () => turn(event.shiftKey ? -1 : 1),
      f: toggleFullScreen,
      h: () => setShowsBars(!showsBars),
    };
    const action = isTaken(event) ? undefined : actions[event.key];
    if (!action) return;
    event.preventDefault();
    action();
  }

  const onKey = useEffectEvent(press);
  // A later effect would miss a key that is pressed as the page appears.
  useLayoutEffect(() => {
    const listener = (event: KeyboardEvent) => onKey(event);
    window.addEventListener("keydown", listener);
    return () => window.removeEventListener("keydown", listener);
  }, []);

  return { ...pager, showsBars, leftward, rightward, turn, tap, press };
}
