import { X } from "lucide-react";
import { useState } from "react";
import { EventGraphDocument, type NodeActorsFragment } from "../../api/generated";
import { useApiQuery } from "../../api/hooks";
import { IconButton } from "../../ui/IconButton";
import { Section } from "../../ui/Section";
import { Loaded } from "../../ui/states";
import type { QueueStat } from "./activity";
import { EventGraph } from "./EventGraph";
import { formatFigure, formatRate, sum } from "./figures";
import type { EventKind } from "./graphLayout";
import { inWords, parseQueue } from "./names";
import { useEventRates } from "./useEventRates";

interface EventsProps {
  nodes: NodeActorsFragment[];
  readAtMs: number;
  queues: QueueStat[];
}

interface QueueLoad extends QueueStat {
  scope: string;
  rate: number;
  handled: number;
}

export function EventsPage({ nodes, readAtMs, queues }: EventsProps) {
  const { handled, rates } = useEventRates(nodes, readAtMs);
  const [selected, setSelected] = useState<string>();
  const loads = queues.map((stat) => ({
    ...stat,
    ...parseQueue(stat.queue),
    rate: rates.get(stat.queue) ?? 0,
    handled: handled.get(stat.queue) ?? 0,
  }));
  const queuesOf = (name: string) => loads.filter(({ event }) => event === name);
  const loadOf = (name: string) => ({
    depth: sum(queuesOf(name).map(({ depth }) => depth)),
    rate: sum(queuesOf(name).map(({ rate }) => rate)),
  });

  return (
    <Section
      title="Event graph"
      description="Under each event: how many wait, and how many are handled in a second. Pick one for its queues and all its arrows."
    >
      <Loaded query={useApiQuery(EventGraphDocument, {})}>
        {({ eventGraph }) => {
          const kind = eventGraph.find(({ name }) => name === selected);
          return (
            <>
              <EventGraph
                kinds={eventGraph}
                loadOf={loadOf}
                selected={selected}
                onSelect={(name) => setSelected(name === selected ? undefined : name)}
              />
              {kind && (
                <EventQueues
                  kind={kind}
                  queues={queuesOf(kind.name)}
                  onClose={() => setSelected(undefined)}
                />
              )}
            </>
          );
        }}
      </Loaded>
    </Section>
  );
}

interface EventQueuesProps {
  kind: EventKind;
  queues: QueueLoad[];
  onClose: () => void;
}

function EventQueues({ kind: { name, leadsTo }, queues, onClose }: EventQueuesProps) {
  return (
    <section className="card event-queues" aria-label={inWords(name)}>
      <header className="heading-row">
        <div>
          <h3>{inWords(name)}</h3>
          <p className="muted">Leads to: {leadsTo.map(inWords).join(", ") || "nothing"}</p>
        </div>
        <IconButton icon={X} label="Close" onClick={onClose} />
      </header>
      <table>
        <thead>
          <tr>
            <th>Queue</th>
            <th>Waiting</th>
            <th>Rate</th>
            <th>Handled</th>
            <th>Consumers</th>
          </tr>
        </thead>
        <tbody>
          {queues.map(({ queue, scope, depth, rate, handled, consumers }) => (
            <tr key={queue}>
              <th scope="row">{scope || "Global"}</th>
              <td>{formatFigure(depth)}</td>
              <td>{formatRate(rate)}</td>
              <td>{formatFigure(handled)}</td>
              <td>{consumers}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
