import { useState } from "react";
import type { NodeActorsFragment } from "../../api/generated";
import { type Reading, ratesBetween } from "./figures";

const READINGS_KEPT = 6;

function processedByQueue(nodes: NodeActorsFragment[]): Map<string, number> {
  const counts = new Map<string, number>();
  const actors = nodes.flatMap((node) => node.supervisors).flatMap(({ actors }) => actors);
  for (const { queue, processed } of actors) {
    if (queue) counts.set(queue, (counts.get(queue) ?? 0) + processed);
  }
  return counts;
}

/** For each queue, the events handled in all and, over the last few readings, in a second. */
export function useEventRates(nodes: NodeActorsFragment[], readAtMs: number) {
  const latest = { atMs: readAtMs, counts: processedByQueue(nodes) };
  const [readings, setReadings] = useState<Reading[]>([]);
  if (readings.at(-1)?.atMs !== readAtMs) setReadings([...readings, latest].slice(-READINGS_KEPT));
  return { handled: latest.counts, rates: ratesBetween(readings[0] ?? latest, latest) };
}
