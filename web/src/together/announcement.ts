import { useSyncExternalStore } from "react";
import { Listeners } from "../Listeners";

/** Explains something that happened at another's bidding. */
export interface Announcement {
  text: string;
  /** With an action, it stays until that is taken or it is dismissed. */
  action?: { label: string; run: () => void };
}

const SHOWN_MS = 8000;

let current: Announcement | undefined;
const listeners = new Listeners();

function show(announcement: Announcement | undefined) {
  current = announcement;
  listeners.notify();
}

export function withdraw(announcement: Announcement) {
  if (current === announcement) show(undefined);
}

export function announce(announcement: Announcement) {
  show(announcement);
  if (!announcement.action) setTimeout(() => withdraw(announcement), SHOWN_MS);
}

export const useAnnouncement = () => useSyncExternalStore(listeners.add, () => current);
