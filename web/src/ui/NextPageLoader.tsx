import type { UseInfiniteQueryResult } from "@tanstack/react-query";
import { useEffect, useRef } from "react";
import { Failure, Loading } from "./states";

/** Goes below a paged list, and fetches the next page before it scrolls into view. */
export function NextPageLoader({ query }: { query: UseInfiniteQueryResult }) {
  const { hasNextPage, isFetching, isFetchNextPageError, fetchNextPage, error } = query;
  const marker = useRef<HTMLDivElement>(null);
  const ready = hasNextPage && !isFetching && !isFetchNextPageError;

  useEffect(() => {
    if (!ready || !marker.current) return;
    const observer = new IntersectionObserver(
      (entries) => {
        if (entries.some((entry) => entry.isIntersecting)) void fetchNextPage();
      },
      { rootMargin: "100% 0px" },
    );
    observer.observe(marker.current);
    return () => observer.disconnect();
  }, [ready, fetchNextPage]);

  if (isFetchNextPageError && error) {
    return <Failure message={error.message} onRetry={fetchNextPage} />;
  }
  return <div ref={marker}>{hasNextPage && <Loading label="Loading more" />}</div>;
}
