import { Server } from "lucide-react";
import type { ActivityFragment, NodeActorsFragment } from "../../api/generated";
import { joinKnown } from "../../format";
import { formatFigure, formatMoment } from "./figures";
import { describeQueue } from "./names";

/** A node that runs reports at least every 20 seconds. */
const SILENT_AFTER_MS = 60_000;

interface NodeCardProps {
  name: string;
  address?: { url: string; version: string };
  /** Absent once the node has been silent for minutes. */
  tree?: NodeActorsFragment;
  activity?: ActivityFragment;
  /** When the node that reported last did so. The browser's own clock may be off. */
  latestReportMs: number;
}

export function NodeCard({ name, address, tree, activity, latestReportMs }: NodeCardProps) {
  const isRunning = tree && latestReportMs - Date.parse(tree.reportedAt) < SILENT_AFTER_MS;
  return (
    <article className="card stack" aria-label={name}>
      <header className="heading-row">
        <h3 className="with-icon">
          <Server />
          {name}
        </h3>
        <span className={isRunning ? "badge good" : "badge danger"}>
          {isRunning ? "Running" : "Silent"}
        </span>
        {address && (
          <small className="whole-line">
            {address.url} · version {address.version}
          </small>
        )}
      </header>
      {isRunning ? (
        <NodeWork tree={tree} activity={activity} />
      ) : (
        <small>
          {tree && `It last reported on ${formatMoment(tree.reportedAt)}. `}
          Its work waits in its queues.
        </small>
      )}
    </article>
  );
}

function NodeWork({ tree, activity }: { tree: NodeActorsFragment; activity?: ActivityFragment }) {
  const actors = tree.supervisors.flatMap((supervisor) => supervisor.actors);
  const work = activity?.processing ?? [];
  const figures = {
    Handled: activity?.processedCount ?? 0,
    Failed: activity?.failedCount ?? 0,
    Actors: actors.length,
    Paused: actors.filter(({ paused }) => paused).length,
  };
  return (
    <>
      <dl className="node-figures">
        {Object.entries(figures).map(([label, value]) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd>{formatFigure(value)}</dd>
          </div>
        ))}
      </dl>
      <ul className="node-work" aria-label="At work on">
        {work.length === 0 && <li>Idle</li>}
        {work.map(({ queue, subject }) => (
          <li key={queue}>{joinKnown([describeQueue(queue), subject], ": ")}</li>
        ))}
      </ul>
    </>
  );
}
