import { Clapperboard } from "lucide-react";
import {
  KnownNodesDocument,
  type NodeActorsFragment,
  type TranscodeFragment,
} from "../../api/generated";
import { useApiQuery } from "../../api/hooks";
import { joinKnown } from "../../format";
import { Row } from "../../ui/Row";
import { Section } from "../../ui/Section";
import { InlineError } from "../../ui/states";
import { type Activity, countWaiting, type Sample, throughput } from "./activity";
import { formatFigure, formatMoment, formatRate } from "./figures";
import { NodeCard } from "./NodeCard";
import { Plot } from "./Plot";

interface OverviewProps {
  nodes: NodeActorsFragment[];
  activity: Activity;
  samples: Sample[];
}

export function OverviewPage({ nodes, activity, samples }: OverviewProps) {
  const known = useApiQuery(KnownNodesDocument, {});
  const addresses = known.data?.getServerInfo?.nodes ?? [];
  const names = new Set([...nodes, ...addresses].map(({ name }) => name));
  const latestReportMs = Math.max(...nodes.map(({ reportedAt }) => Date.parse(reportedAt)));
  return (
    <>
      <Section title="Throughput" description="Of all nodes, since this page was opened.">
        <div className="plots">
          <Plot
            label="Events handled"
            values={throughput(samples, "processedCount")}
            format={formatRate}
          />
          <Plot
            label="Events waiting"
            values={samples.map((sample) => countWaiting(sample.activity))}
            format={formatFigure}
          />
          <Plot
            label="Attempts failed"
            values={throughput(samples, "failedCount")}
            format={formatRate}
            isAlarming
          />
        </div>
      </Section>
      <Section title="Nodes">
        <InlineError error={known.error} />
        <div className="node-cards">
          {[...names].sort().map((name) => (
            <NodeCard
              key={name}
              name={name}
              address={addresses.find((node) => node.name === name)}
              tree={nodes.find((node) => node.name === name)}
              activity={activity.nodes.get(name)}
              latestReportMs={latestReportMs}
            />
          ))}
        </div>
      </Section>
      <Transcodes passes={nodes.flatMap(({ name }) => activity.transcodes.get(name) ?? [])} />
    </>
  );
}

function Transcodes({ passes }: { passes: TranscodeFragment[] }) {
  return (
    <Section title="Transcodes">
      {passes.length === 0 ? (
        <p className="nothing">Nothing is being transcoded.</p>
      ) : (
        <ul className="rows">
          {passes.map(({ nodeName, mediaFileId, title, quality, background, startedAt }) => (
            <Row
              key={nodeName + mediaFileId + quality + startedAt}
              icon={Clapperboard}
              title={title ?? mediaFileId}
              detail={joinKnown([quality, `on ${nodeName}`, `since ${formatMoment(startedAt)}`])}
            >
              <span className="badge">{background ? "Ahead of time" : "For a viewer"}</span>
            </Row>
          ))}
        </ul>
      )}
    </Section>
  );
}
