import { useLayoutEffect } from "react";
import type { Screening } from "./Screening";
import { shortcuts } from "./shortcuts";

/** Whether the browser or the focused control has its own use for this key. */
function isTaken({ key, target, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
  if (ctrlKey || metaKey || altKey) return true;
  if (!(target instanceof Element)) return false;
  if (target.matches("dialog *, select, :read-write")) return true;
  if (key === " ") return target.matches("button, [popover] *");
  return key.startsWith("Arrow") && target.matches(".volume, [popover] *");
}

export function useShortcuts(screening: Screening) {
  useLayoutEffect(() => {
    function handleKey(event: KeyboardEvent) {
      const key = event.key.toLowerCase();
      const shortcut = shortcuts.find(({ keys }) => keys.includes(key));
      if (!shortcut || isTaken(event)) return;
      event.preventDefault();
      shortcut.run(screening.state.playback, key, screening);
    }
    window.addEventListener("keydown", handleKey);
    return () => window.removeEventListener("keydown", handleKey);
  }, [screening]);
}
