import { useQuery } from "@tanstack/react-query";
import { ScanningDocument } from "../api/generated";
import { queryClient, refreshReads } from "../api/queryClient";
import { request } from "../api/request";

const POLL_WHILE_SCANNING_MS = 2000;
const queryKey = ["scanning"];

/** Asks whether a scan runs, and when it ends refreshes what no event announces. */
async function followScan(): Promise<boolean> {
  const { scanning } = await request(ScanningDocument, {});
  const wasScanning = queryClient.getQueryData<boolean>(queryKey);
  if (wasScanning && !scanning) void refreshReads();
  return scanning;
}

/** Whether the server is reading files. It is polled only until it has finished. */
export function useScanning(): boolean {
  const { data } = useQuery({
    queryKey,
    queryFn: followScan,
    refetchInterval: ({ state }) => (state.data ? POLL_WHILE_SCANNING_MS : false),
  });
  return data ?? false;
}

/** For after a library has changed, which is how a scan that began elsewhere shows. */
export function checkScanning() {
  if (!queryClient.getQueryData(queryKey)) void queryClient.invalidateQueries({ queryKey });
}

/** For after a scan was asked for, which may find nothing to change. */
export function expectScan() {
  queryClient.setQueryData(queryKey, true);
}
