const PROBES = 3;
const VALID_MS = 5 * 60_000;

let offsetMs = 0;
let measuredAt = Number.NEGATIVE_INFINITY;

/** The server's time, which all players of a party share whatever their own clocks say. */
export const serverNow = () => Date.now() + offsetMs;

async function probe() {
  const sentAt = Date.now();
  const response = await fetch("/api/time", { cache: "no-store" });
  const roundTripMs = Date.now() - sentAt;
  const { serverTimeMs }: { serverTimeMs: number } = await response.json();
  return { roundTripMs, offsetMs: serverTimeMs - (sentAt + roundTripMs / 2) };
}

/** Measures again if it is due. The quickest answer leaves the least doubt, so that one counts. */
export async function synchroniseClock() {
  if (Math.abs(Date.now() - measuredAt) < VALID_MS) return;
  let quickestMs = Number.POSITIVE_INFINITY;
  for (let count = 0; count < PROBES; count++) {
    const answer = await probe().catch(() => undefined);
    if (!answer || !Number.isFinite(answer.offsetMs)) return;
    if (answer.roundTripMs < quickestMs) ({ roundTripMs: quickestMs, offsetMs } = answer);
  }
  measuredAt = Date.now();
}
