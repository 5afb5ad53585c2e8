import { LibraryChangedDocument } from "../api/generated";
import { useIsConnectionLost, useSubscription } from "../api/live";
import { refreshIdleReads } from "../api/queryClient";

/** Keeps what is on screen up to date, and says when it cannot. */
export function Connection() {
  useSubscription(LibraryChangedDocument, {}, () => void refreshIdleReads());
  if (!useIsConnectionLost()) return null;
  return (
    <p className="connection-lost" role="alert">
      <span className="spinner" />
      The connection to the server is lost. Trying again.
    </p>
  );
}
