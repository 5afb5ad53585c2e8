import { useEffect, useEffectEvent } from "react";
import { toggleFullScreen } from "./fullScreen";
import type { Playback } from "./Playback";

export const SKIP_SECONDS = 10;
const VOLUME_STEP = 0.1;

function actionFor(key: string, playback: Playback, playNext?: () => void) {
  const { volume, duration } = playback.state;
  if (/^\d$/.test(key)) return () => playback.seek((duration * Number(key)) / 10);
  switch (key.toLowerCase()) {
    case " ":
    case "k":
      return () => playback.togglePlay();
    case "arrowleft":
    case "j":
      return () => playback.skip(-SKIP_SECONDS);
    case "arrowright":
    case "l":
      return () => playback.skip(SKIP_SECONDS);
    case "arrowup":
      return () => playback.setVolume(volume + VOLUME_STEP);
    case "arrowdown":
      return () => playback.setVolume(volume - VOLUME_STEP);
    case "m":
      return () => playback.toggleMute();
    case "f":
      return toggleFullScreen;
    case "n":
      return playNext;
  }
}

/** Whether the browser or the focused control has its own use for this key. */
function isTaken({ key, target, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
  if (ctrlKey || metaKey || altKey) return true;
  if (!(target instanceof Element)) return false;
  if (key === " ") return target.matches("button, [popover] *");
  return key.startsWith("Arrow") && target.matches(".volume, [popover] *");
}

export function useShortcuts(playback: Playback, playNext?: () => void) {
  const handleKey = useEffectEvent((event: KeyboardEvent) => {
    const action = isTaken(event) ? undefined : actionFor(event.key, playback, playNext);
    if (!action) return;
    event.preventDefault();
    action();
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent) => handleKey(event);
    window.addEventListener("keydown", listener);
    return () => window.removeEventListener("keydown", listener);
  }, []);
}
