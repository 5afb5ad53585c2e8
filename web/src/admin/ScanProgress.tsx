import { ScanProgressDocument } from "../api/generated";
import { useApiQuery } from "../api/hooks";
import { formatCount, joinKnown } from "../format";
import { Loaded } from "../ui/states";

const POLL_MS = 2000;

export function ScanProgress() {
  const progress = useApiQuery(ScanProgressDocument, {}, { refetchInterval: POLL_MS });
  return (
    <Loaded query={progress}>
      {({ scanning, scanProgress: { read, waiting } }) => (
        <section className="card scan-progress" aria-label="Scan">
          <div className="heading-row">
            <strong>{scanning ? "Reading the folders" : "Up to date"}</strong>
            <small>
              {joinKnown([
                `${formatCount(read, "file")} read`,
                waiting && `${waiting.toLocaleString()} waiting`,
              ])}
            </small>
          </div>
          {scanning && (
            <progress aria-label="Files read" value={read} max={Math.max(1, read + waiting)} />
          )}
        </section>
      )}
    </Loaded>
  );
}
