import { useEffect } from "react";

/** Keeps a query fresh when no subscription tells of its changes. */
export function useRefetchEvery<
  Query extends { refetch: (options: { cancelRefetch: boolean }) => unknown },
>(intervalMs: number, query: Query): Query {
  const { refetch } = query;
  useEffect(() => {
    const timer = setInterval(() => refetch({ cancelRefetch: false }), intervalMs);
    return () => clearInterval(timer);
  }, [intervalMs, refetch]);
  return query;
}
