import { useSyncExternalStore } from "react";

const STORAGE_KEY = "playhouse.session";
const listeners = new Set<() => void>();

function announceChange() {
  for (const listener of listeners) listener();
}

// Signing in or out in one tab does the same in the others.
window.addEventListener("storage", (event) => {
  if (event.key === STORAGE_KEY || event.key === null) announceChange();
});

export function sessionToken(): string | null {
  return localStorage.getItem(STORAGE_KEY);
}

export function startSession(token: string) {
  localStorage.setItem(STORAGE_KEY, token);
  announceChange();
}

export function endSession() {
  localStorage.removeItem(STORAGE_KEY);
  announceChange();
}

export function onSessionChange(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function useSessionToken(): string | null {
  return useSyncExternalStore(onSessionChange, sessionToken);
}
