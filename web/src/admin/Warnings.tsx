import { TriangleAlert } from "lucide-react";
import { WarningsDocument } from "../api/generated";
import { useApiQuery } from "../api/hooks";

const POLL_MS = 5000;

/** What keeps work from being done until an admin acts. */
export function Warnings() {
  const { data } = useApiQuery(WarningsDocument, {}, { refetchInterval: POLL_MS });
  if (!data?.warnings.length) return null;
  return (
    <section className="warnings" aria-label="Warnings" aria-live="polite">
      <TriangleAlert />
      <ul>
        {data.warnings.map(({ nodeName, message }) => (
          <li key={nodeName + message}>
            <strong>{nodeName} needs attention</strong>
            <p>{message}</p>
          </li>
        ))}
      </ul>
    </section>
  );
}
