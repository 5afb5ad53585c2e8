import { useEffect, useState } from "react";

const IDLE_AFTER_MS = 3000;

/** Whether the viewer has left pointer and keyboard alone for a moment. */
export function useIdle(): boolean {
  const [idle, setIdle] = useState(false);
  useEffect(() => {
    const listening = new AbortController();
    let timer: number | undefined;
    function wake() {
      setIdle(false);
      clearTimeout(timer);
      timer = setTimeout(() => setIdle(true), IDLE_AFTER_MS);
    }
    // Waking on `click`, not `pointerdown`, keeps a tap from landing on a control it reveals.
    for (const event of ["mousemove", "click", "keydown", "input"]) {
      window.addEventListener(event, wake, { signal: listening.signal });
    }
    wake();
    return () => {
      listening.abort();
      clearTimeout(timer);
    };
  }, []);
  return idle;
}
