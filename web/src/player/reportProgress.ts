import { ReportProgressDocument } from "../api/generated";
import { refreshReads } from "../api/queryClient";
import { request } from "../api/request";
import type { Playback } from "./Playback";
import type { QueuePlace } from "./programme";
import type { Version } from "./versions";

const HEARTBEAT_MS = 10_000;

/** Keeps the server told of the viewer's place, until the returned function is called. */
export function reportProgress(
  playback: Playback,
  { queueId, itemId }: QueuePlace,
  version: Version,
): () => void {
  let lastReport: Promise<unknown> = Promise.resolve();

  async function send(leaving: boolean) {
    const { started, position, paused, failure } = playback.state;
    // Opening is not progress: a report now would overwrite the saved place.
    if (!started) return;
    const progress = Math.round((position + version.progressOffset) * 1000);
    const playState = paused || failure || leaving ? "PAUSED" : "PLAYING";
    const variables = { queueId, itemId, progress, playState } as const;
    // A lost report is no reason to disturb the film; the next one replaces it.
    await request(ReportProgressDocument, variables, { keepalive: true }).catch(() => undefined);
  }

  // One at a time, so that an older position never lands after a newer one.
  function enqueue(leaving = false) {
    lastReport = lastReport.then(() => send(leaving));
    return lastReport;
  }

  const sendBeforeUnload = () => send(true);
  const heartbeat = setInterval(enqueue, HEARTBEAT_MS);
  const stopListening = playback.on("milestone", () => enqueue());
  window.addEventListener("pagehide", sendBeforeUnload);

  return () => {
    clearInterval(heartbeat);
    stopListening();
    window.removeEventListener("pagehide", sendBeforeUnload);
    void enqueue(true).then(refreshReads);
  };
}
