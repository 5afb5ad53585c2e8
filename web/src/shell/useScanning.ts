import { useQuery } from "@tanstack/react-query";
import { ScanningDocument } from "../api/generated";
import { queryClient, refreshIdleReads, refreshReads } from "../api/queryClient";
import { request } from "../api/request";

const POLL_WHILE_SCANNING_MS = 2000;
const POLL_WHILE_IDLE_MS = 10_000;
const queryKey = ["scanning"];

/** Asks whether a scan runs, and brings what it has found onto the screen. */
async function followScan(): Promise<boolean> {
  const { scanning } = await request(ScanningDocument, {});
  const wasScanning = queryClient.getQueryData<boolean>(queryKey);
  if (scanning) void refreshIdleReads();
  else if (wasScanning) void refreshReads();
  return scanning;
}

/** Whether the server is reading files. While it is, everything on screen refreshes itself. */
export function useScanning(): boolean {
  const { data } = useQuery({
    queryKey,
    queryFn: followScan,
    refetchInterval: ({ state }) => (state.data ? POLL_WHILE_SCANNING_MS : POLL_WHILE_IDLE_MS),
  });
  return data ?? false;
}

/** For after a scan was asked for, which might otherwise come and go between two polls. */
export function expectScan() {
  queryClient.setQueryData(queryKey, true);
}
