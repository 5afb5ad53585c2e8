import { useEffect, useState } from "react";

/**
 * Like a query, for work whose result belongs to one component and must not be cached. The signal
 * aborts when the result is no longer needed.
 */
export function useTask<Data>(run: (signal: AbortSignal) => Promise<Data>) {
  const [outcome, setOutcome] = useState<{ data?: Data; error?: Error }>({});
  const [attempt, setAttempt] = useState(0);
  // biome-ignore lint/correctness/useExhaustiveDependencies: each attempt runs it again
  useEffect(() => {
    const controller = new AbortController();
    const { signal } = controller;
    run(signal).then(
      (data) => signal.aborted || setOutcome({ data }),
      (error: Error) => signal.aborted || setOutcome({ error }),
    );
    return () => {
      controller.abort();
      setOutcome({});
    };
  }, [run, attempt]);
  const refetch = () => setAttempt(attempt + 1);
  return { data: outcome.data, error: outcome.error ?? null, refetch };
}
