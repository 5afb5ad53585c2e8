import { ApiError, UNREACHABLE_MESSAGE } from "../api/request";

const PROBE_EVERY_MS = 1000;
const PROBE_PATIENCE_MS = 5000;

/** The server's own words in the body of a refusal. A proxy's error page has none. */
export function problemDetail(body: string): string | undefined {
  try {
    const { detail } = JSON.parse(body);
    return typeof detail === "string" ? detail : undefined;
  } catch {
    return undefined;
  }
}

/** Fetches subtitles, fonts or previews. Fails with a message that is fit to show. */
export async function fetchFile(url: string, signal: AbortSignal): Promise<Response> {
  const response = await fetch(url, { signal }).catch(() => undefined);
  if (response?.ok) return response;
  const detail = response && problemDetail(await response.text());
  throw new ApiError(detail ?? UNREACHABLE_MESSAGE, detail ? "BAD_REQUEST" : "UNREACHABLE");
}

export function isServerReachable(): Promise<boolean> {
  return fetch("/api/time", { cache: "no-store", signal: AbortSignal.timeout(PROBE_PATIENCE_MS) })
    .then(({ status }) => status < 500)
    .catch(() => false);
}

export async function waitForServer(signal: AbortSignal) {
  do await new Promise((resolve) => setTimeout(resolve, PROBE_EVERY_MS));
  while (!signal.aborted && !(await isServerReachable()));
}
