import { ChevronRight, SearchX, Server } from "lucide-react";
import { useState } from "react";
import type { ActorFragment, NodeActorsFragment } from "../../api/generated";
import { formatCount } from "../../format";
import { Field } from "../../ui/fields";
import { Section } from "../../ui/Section";
import { Notice } from "../../ui/states";
import { ActorRow } from "./ActorRow";
import { ActorStates } from "./ActorStates";
import type { QueueStat } from "./activity";

/** The tree with only the actors whose name, supervisor or node holds each of the words. */
function narrowTree(nodes: NodeActorsFragment[], words: string): NodeActorsFragment[] {
  const wanted = words.toLowerCase().split(" ");
  const holdsAll = (text: string) => wanted.every((word) => text.toLowerCase().includes(word));
  return nodes
    .map((node) => ({
      ...node,
      supervisors: node.supervisors
        .map(({ name, actors }) => ({
          name,
          actors: actors.filter((actor) => holdsAll(`${node.name} ${name} ${actor.name}`)),
        }))
        .filter(({ actors }) => actors.length > 0),
    }))
    .filter(({ supervisors }) => supervisors.length > 0);
}

export function ActorsPage({
  nodes,
  queues,
}: {
  nodes: NodeActorsFragment[];
  queues: QueueStat[];
}) {
  const [words, setWords] = useState("");
  const shown = narrowTree(nodes, words);
  const isNarrowed = words.trim() !== "";
  return (
    <Section
      title="Supervision tree"
      description="Pausing or restarting an actor loses nothing: its events wait in its queue."
    >
      <Field
        label="Find an actor"
        type="search"
        required={false}
        value={words}
        onChange={({ target }) => setWords(target.value)}
      />
      {shown.length === 0 && <Notice icon={SearchX} title="No actor has such a name" />}
      {shown.map((node) => (
        <article key={node.name} className="stack" aria-label={node.name}>
          <h3 className="with-icon">
            <Server />
            {node.name}
          </h3>
          <div className="rows">
            {node.supervisors.map(({ name, actors }) => (
              <Supervisor
                key={name + isNarrowed}
                {...{ name, actors, queues }}
                node={node.name}
                startsOpen={isNarrowed}
              />
            ))}
          </div>
        </article>
      ))}
    </Section>
  );
}

interface SupervisorProps {
  node: string;
  name: string;
  actors: ActorFragment[];
  queues: QueueStat[];
  startsOpen: boolean;
}

function Supervisor({ node, name, actors, queues, startsOpen }: SupervisorProps) {
  const [isOpen, setIsOpen] = useState(startsOpen);
  return (
    <details
      className="supervisor"
      open={isOpen}
      onToggle={({ currentTarget }) => setIsOpen(currentTarget.open)}
    >
      <summary className="row">
        <ChevronRight className="muted" />
        <strong className="row-text">{name}</strong>
        <ActorStates actors={actors} />
        <small>{formatCount(actors.length, "actor")}</small>
      </summary>
      {isOpen && (
        <ul>
          {actors.map((actor) => (
            <ActorRow
              key={actor.id}
              node={node}
              actor={actor}
              waiting={queues.find(({ queue }) => queue === actor.queue)?.depth ?? 0}
            />
          ))}
        </ul>
      )}
    </details>
  );
}
