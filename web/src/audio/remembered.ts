import type { CreatePlayQueueInput, RepeatMode } from "../api/generated";

/** What brings a tab's player back after a reload. The place itself is the server's. */
export interface RememberedQueue {
  queueId: string;
  source?: CreatePlayQueueInput;
  repeatMode: RepeatMode;
}

const QUEUE_KEY = "playhouse.audio.queue";

export function rememberQueue(queue: RememberedQueue | undefined) {
  if (queue) sessionStorage.setItem(QUEUE_KEY, JSON.stringify(queue));
  else sessionStorage.removeItem(QUEUE_KEY);
}

export function rememberedQueue(): RememberedQueue | undefined {
  return JSON.parse(sessionStorage.getItem(QUEUE_KEY) ?? "null") ?? undefined;
}

type Level = "volume" | "speed";

export function rememberLevel(name: Level, level: number) {
  localStorage.setItem(`playhouse.audio.${name}`, String(level));
}

/** Silence is not remembered: it would look like a fault the next day. */
export function rememberedLevel(name: Level): number {
  return Number(localStorage.getItem(`playhouse.audio.${name}`)) || 1;
}
