import { formatRuntime } from "../../format";

export const sum = (numbers: number[]) => numbers.reduce((total, number) => total + number, 0);

export function formatFigure(value: number): string {
  return value.toLocaleString(undefined, { maximumFractionDigits: value < 10 ? 1 : 0 });
}

export const formatRate = (perSecond: number) => `${formatFigure(perSecond)}/s`;

export function formatSpan(ms: number): string {
  return (ms >= 1000 && formatRuntime(ms / 1000)) || `${formatFigure(ms)} ms`;
}

export function formatMoment(timestamp: string): string {
  return new Date(timestamp).toLocaleString(undefined, {
    dateStyle: "medium",
    timeStyle: "medium",
  });
}

/** Counters by name, as they stood at one time. */
export interface Reading {
  atMs: number;
  counts: Map<string, number>;
}

/** How fast each counter has risen. One that is new, or whose node has restarted, has no rate yet. */
export function ratesBetween(before: Reading, after: Reading): Map<string, number> {
  const seconds = (after.atMs - before.atMs) / 1000;
  if (seconds <= 0) return new Map();
  return new Map(
    [...after.counts].map(([name, count]) => [
      name,
      Math.max(0, count - (before.counts.get(name) ?? count)) / seconds,
    ]),
  );
}
