import { useSyncExternalStore } from "react";
import { Listeners } from "../Listeners";

const STORAGE_KEY = "playhouse.session";
const listeners = new Listeners();

// Signing in or out in one tab does the same in the others.
window.addEventListener("storage", (event) => {
  if (event.key === STORAGE_KEY || event.key === null) listeners.notify();
});

export function sessionToken(): string | null {
  return localStorage.getItem(STORAGE_KEY);
}

export function startSession(token: string) {
  localStorage.setItem(STORAGE_KEY, token);
  listeners.notify();
}

export function endSession() {
  localStorage.removeItem(STORAGE_KEY);
  listeners.notify();
}

export const onSessionChange = listeners.add;

export function useSessionToken(): string | null {
  return useSyncExternalStore(onSessionChange, sessionToken);
}
