// All tabs of a browser are one device, and all hear its commands. The one used last obeys them.
// Web Locks would do this, but are missing on plain HTTP.
import { randomUuid } from "./identity";

const STORAGE_KEY = "playhouse.frontTab";
const RENEW_MS = 20_000;
/** A hidden tab's timers may run only once a minute. */
const LAPSE_MS = 90_000;

const thisTab = randomUuid();

function readClaim() {
  const [tab, time] = localStorage.getItem(STORAGE_KEY)?.split(" ") ?? [];
  return { tab, hasLapsed: !time || Date.now() - Number(time) > LAPSE_MS };
}

export const isFrontTab = () => readClaim().tab === thisTab;

const claim = () => localStorage.setItem(STORAGE_KEY, `${thisTab} ${Date.now()}`);
const renew = () => (isFrontTab() || readClaim().hasLapsed) && claim();
const release = () => isFrontTab() && localStorage.removeItem(STORAGE_KEY);

/** Stands for being the front tab, until the returned function is called. */
export function competeForFront(): () => void {
  const listening = new AbortController();
  const { signal } = listening;
  window.addEventListener("focus", claim, { signal });
  window.addEventListener("pagehide", release, { signal });
  window.addEventListener("storage", () => readClaim().hasLapsed && claim(), { signal });
  const timer = setInterval(renew, RENEW_MS);
  if (document.hidden) renew();
  else claim();
  return () => {
    listening.abort();
    clearInterval(timer);
    release();
  };
}
