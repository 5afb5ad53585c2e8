import { useEffect, useEffectEvent, useReducer, useState } from "react";
import { ServerActivityDocument } from "../../api/generated";
import { useSubscription } from "../../api/live";
import { applyEvent, noActivity, type Sample } from "./activity";

/** As often as the server reads the depths of its queues. */
export const SAMPLE_MS = 2000;
export const SAMPLES_KEPT = 61;

/** What the cluster is doing now, and samples of that since the page was opened. */
export function useActivity() {
  const [activity, apply] = useReducer(applyEvent, noActivity);
  useSubscription(ServerActivityDocument, {}, ({ serverActivity }) => apply(serverActivity));

  const [samples, setSamples] = useState<Sample[]>([]);
  const takeSample = useEffectEvent(() =>
    setSamples([...samples, { atMs: performance.now(), activity }].slice(-SAMPLES_KEPT)),
  );
  const hasBegun = activity.nodes.size > 0;
  useEffect(() => {
    if (!hasBegun) return;
    takeSample();
    const timer = setInterval(takeSample, SAMPLE_MS);
    return () => clearInterval(timer);
  }, [hasBegun]);

  return { activity, samples };
}
