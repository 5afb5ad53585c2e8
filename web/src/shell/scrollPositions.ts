const STORAGE_KEY = "playhouse.scroll";
const ENTRIES_KEPT = 100;

/** Without the Navigation API, two visits to one address share a position. */
const currentEntry = () => window.navigation?.currentEntry?.key ?? location.href;

/**
 * Has Back, Forward and a reload return to where the page was scrolled. The browser would do so
 * at once, when a page that is still loading is too short for it.
 */
export function rememberScrollPositions() {
  const positions = new Map<string, number>(
    JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? "[]"),
  );
  let wanted: number | undefined;

  function record() {
    if (wanted === undefined) positions.set(currentEntry(), scrollY);
  }

  function stopRestoring() {
    wanted = undefined;
    growth.disconnect();
  }

  const growth = new ResizeObserver(() => {
    if (wanted === undefined) return;
    scrollTo(0, wanted);
    if (Math.abs(scrollY - wanted) < 1) stopRestoring();
  });

  function restore() {
    stopRestoring();
    wanted = positions.get(currentEntry()) ?? 0;
    // It reports once before the next frame, when the page has been swapped, and then on changes.
    growth.observe(document.body);
  }

  history.scrollRestoration = "manual";
  addEventListener("scroll", record, { passive: true });
  addEventListener("popstate", restore);
  for (const type of ["pushState", "wheel", "touchstart", "pointerdown", "keydown"]) {
    addEventListener(type, stopRestoring, { passive: true });
  }
  addEventListener("pagehide", () => {
    sessionStorage.setItem(STORAGE_KEY, JSON.stringify([...positions].slice(-ENTRIES_KEPT)));
  });
  restore();
}
