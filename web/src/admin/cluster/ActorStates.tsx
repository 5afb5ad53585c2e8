import type { ActorFragment } from "../../api/generated";
import { joinKnown } from "../../format";

const states = [
  { label: "paused", className: "badge danger", holds: (actor) => actor.paused },
  { label: "held up", className: "badge danger", holds: (actor) => actor.waitingFor !== null },
  { label: "working", className: "badge good", holds: (actor) => actor.currentWork !== null },
] satisfies { label: string; className: string; holds: (actor: ActorFragment) => boolean }[];

/** A badge for each state but idleness that one of these actors is in. */
export function ActorStates({ actors }: { actors: ActorFragment[] }) {
  return states.map(({ label, className, holds }) => {
    const count = actors.filter(holds).length;
    if (count === 0) return null;
    return (
      <span key={label} className={className}>
        {joinKnown([actors.length > 1 && count, label], " ")}
      </span>
    );
  });
}
