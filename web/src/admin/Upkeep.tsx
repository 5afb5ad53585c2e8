import { Globe, type LucideIcon, TextSearch } from "lucide-react";
import { LookUpMetadataDocument, RebuildSearchDocument } from "../api/generated";
import { useApiMutation } from "../api/hooks";
import type { Operation } from "../api/request";
import { Row } from "../ui/Row";
import { Section } from "../ui/Section";

export function Upkeep() {
  return (
    <Section title="Upkeep">
      <ul className="rows">
        <Job
          icon={TextSearch}
          title="Search index"
          detail="The old index answers until the new one is ready."
          action="Rebuild"
          operation={RebuildSearchDocument}
        />
        <Job
          icon={Globe}
          title="Missing metadata"
          detail="Asks providers about the items that they have not been asked about."
          action="Look up"
          operation={LookUpMetadataDocument}
        />
      </ul>
    </Section>
  );
}

interface JobProps {
  icon: LucideIcon;
  title: string;
  detail: string;
  action: string;
  operation: Operation<unknown, Record<string, never>>;
}

function Job({ action, operation, detail, ...row }: JobProps) {
  const start = useApiMutation(operation);
  return (
    <Row {...row} detail={start.error?.message ?? detail}>
      <span role="status">
        {start.isSuccess && <span className="badge good">Started</span>}
        {start.isError && <span className="badge danger">Failed</span>}
      </span>
      <button
        type="button"
        className="button"
        aria-busy={start.isPending}
        onClick={() => start.mutate({})}
      >
        {action}
      </button>
    </Row>
  );
}
