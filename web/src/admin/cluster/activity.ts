import type { ActivityFragment, TranscodeFragment } from "../../api/generated";
import { ratesBetween, sum } from "./figures";
import { DEAD_LETTER_QUEUE } from "./names";

export type QueueStat = NonNullable<ActivityFragment["queueStats"]>[number];

/** What the `serverActivity` subscription has told so far. The maps go by node name. */
export interface Activity {
  nodes: Map<string, ActivityFragment>;
  transcodes: Map<string, TranscodeFragment[]>;
  queues: QueueStat[];
  failuresSeen: number;
}

export const noActivity: Activity = {
  nodes: new Map(),
  transcodes: new Map(),
  queues: [],
  failuresSeen: 0,
};

export function applyEvent(activity: Activity, event: ActivityFragment): Activity {
  switch (event.type) {
    case "NODE_ACTIVITY":
      return { ...activity, nodes: new Map(activity.nodes).set(event.nodeName, event) };
    case "TRANSCODE_ACTIVITY":
      return {
        ...activity,
        transcodes: new Map(activity.transcodes).set(event.nodeName, event.transcodes ?? []),
      };
    case "QUEUE_STATS":
      return { ...activity, queues: event.queueStats ?? [] };
    case "FAILURE":
      return { ...activity, failuresSeen: activity.failuresSeen + 1 };
  }
}

export function countWaiting({ queues }: Activity): number {
  return sum(queues.filter(({ queue }) => queue !== DEAD_LETTER_QUEUE).map(({ depth }) => depth));
}

export function countDeadLetters({ queues }: Activity): number {
  return queues.find(({ queue }) => queue === DEAD_LETTER_QUEUE)?.depth ?? 0;
}

export interface Sample {
  atMs: number;
  activity: Activity;
}

/** The rate of one of the nodes' counters, all nodes together, from each sample to the next. */
export function throughput(samples: Sample[], counter: "processedCount" | "failedCount"): number[] {
  const readings = samples.map(({ atMs, activity }) => ({
    atMs,
    counts: new Map([...activity.nodes].map(([name, node]) => [name, node[counter] ?? 0])),
  }));
  return readings.map((reading, index) =>
    sum([...ratesBetween(readings[index - 1] ?? reading, reading).values()]),
  );
}
