import { QueryCache, QueryClient } from "@tanstack/react-query";
import { failedWith } from "./request";
import { endSession, onSessionChange, sessionToken } from "./session";

export const queryClient = new QueryClient({
  queryCache: new QueryCache({
    onError: (error) => {
      if (failedWith(error, "UNAUTHORIZED") && sessionToken()) endSession();
    },
  }),
  defaultOptions: {
    // A server at home stays reachable when the browser believes it is offline.
    queries: {
      networkMode: "always",
      retry: (failures, error) => failures < 2 && failedWith(error, "UNREACHABLE"),
    },
    mutations: { networkMode: "always" },
  },
});

// Nothing read with one session may be shown to the next, and its stream token ends with it.
onSessionChange(() => {
  if (sessionToken()) void queryClient.invalidateQueries();
  else queryClient.clear();
});

/** Starts the key of each query that only reads, and so is safe to repeat at any time. */
export const READ = "read";

/** Fetches again what is on screen, and marks the rest as out of date. */
export function refreshReads(): Promise<void> {
  return queryClient.invalidateQueries({ queryKey: [READ] });
}

/** Like `refreshReads`, but lets slow requests finish, so that it can be called on a timer. */
export function refreshIdleReads(): Promise<void> {
  return queryClient.invalidateQueries({ queryKey: [READ] }, { cancelRefetch: false });
}
