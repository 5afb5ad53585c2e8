import { type Client, createClient } from "graphql-ws";
import { useEffect, useEffectEvent, useSyncExternalStore } from "react";
import { Listeners } from "../Listeners";
import { queryClient, refreshReads } from "./queryClient";
import type { Operation } from "./request";
import { onSessionChange, sessionToken } from "./session";

const LONGEST_RETRY_MS = 3000;
const PING_MS = 10_000;
const PONG_PATIENCE_MS = 10_000;

let client: Client | undefined;
let isLost = false;
const listeners = new Listeners();

function setLost(lost: boolean) {
  if (lost === isLost) return;
  isLost = lost;
  listeners.notify();
}

const pause = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));

/** Reading again also finds out whether the socket was closed because the session has ended. */
async function waitToReconnect(retries: number) {
  if (retries > 0) setLost(true);
  await pause(Math.min(250 * 2 ** retries, LONGEST_RETRY_MS));
  if (retries === 0) void refreshReads();
}

function connect(): Client {
  let silence: ReturnType<typeof setTimeout>;
  const made = createClient({
    url: `${location.origin.replace(/^http/, "ws")}/api/graphql`,
    connectionParams: () => ({ Authorization: `Bearer ${sessionToken()}` }),
    lazyCloseTimeout: 5000,
    retryAttempts: Number.POSITIVE_INFINITY,
    shouldRetry: () => true,
    retryWait: waitToReconnect,
    keepAlive: PING_MS,
    on: {
      connected: (_socket, _payload, wasRetry) => {
        setLost(false);
        if (!wasRetry) return;
        void refreshReads();
        void queryClient.refetchQueries({ predicate: ({ state }) => state.status === "error" });
      },
      // A network that vanishes closes no socket.
      ping: (received) => {
        if (!received) silence = setTimeout(() => made.terminate(), PONG_PATIENCE_MS);
      },
      pong: () => clearTimeout(silence),
      closed: () => clearTimeout(silence),
    },
  });
  return made;
}

onSessionChange(() => {
  if (sessionToken()) return client?.terminate();
  void Promise.resolve(client?.dispose()).catch(() => undefined);
  client = undefined;
  setLost(false);
});

/** Stays subscribed through lost connections, until the returned function is called. */
export function subscribe<Result, Variables extends Record<string, unknown>>(
  operation: Operation<Result, Variables>,
  variables: NoInfer<Variables>,
  onResult: (result: Result) => void,
): () => void {
  client ??= connect();
  let retry: ReturnType<typeof setTimeout>;
  let stop = client.subscribe<Result>(
    { query: operation.toString(), variables },
    {
      next: ({ data }) => data && onResult(data),
      // The library gives up on some closings, such as that of a token which has been replaced.
      error: (cause) => {
        if (Array.isArray(cause)) return;
        void refreshReads();
        retry = setTimeout(() => {
          if (sessionToken()) stop = subscribe(operation, variables, onResult);
        }, LONGEST_RETRY_MS);
      },
      complete: () => undefined,
    },
  );
  return () => {
    clearTimeout(retry);
    stop();
  };
}

export function useSubscription<Result, Variables extends Record<string, unknown>>(
  operation: Operation<Result, Variables>,
  variables: NoInfer<Variables>,
  onResult: (result: Result) => void,
) {
  const handle = useEffectEvent(onResult);
  const key = JSON.stringify(variables);
  useEffect(() => subscribe(operation, JSON.parse(key), handle), [operation, key]);
}

export function useIsConnectionLost(): boolean {
  return useSyncExternalStore(listeners.add, () => isLost);
}
