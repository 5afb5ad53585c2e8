import { LibraryChangedDocument } from "../api/generated";
import { useIsConnectionLost, useSubscription } from "../api/live";
import { queryClient, READ, refreshIdleReads } from "../api/queryClient";
import { checkScanning } from "./useScanning";

async function showChange() {
  checkScanning();
  // A read that is under way may have been answered just before the change.
  const wasReading = queryClient.isFetching({ queryKey: [READ] }) > 0;
  await refreshIdleReads();
  if (wasReading) await refreshIdleReads();
}

/** Keeps what is on screen up to date, and says when it cannot. */
export function Connection() {
  useSubscription(LibraryChangedDocument, {}, showChange);
  if (!useIsConnectionLost()) return null;
  return (
    <p className="connection-lost" role="alert">
      <span className="spinner" />
      The connection to the server is lost. Trying again.
    </p>
  );
}
