import { Pause, Play, RotateCcw } from "lucide-react";
import {
  type ActorFragment,
  PauseActorDocument,
  RestartActorDocument,
  ResumeActorDocument,
} from "../../api/generated";
import { useApiMutation } from "../../api/hooks";
import { formatCount, joinKnown } from "../../format";
import { IconButton } from "../../ui/IconButton";
import { InlineError } from "../../ui/states";
import { ActorStates } from "./ActorStates";
import { formatFigure, formatSpan } from "./figures";
import { inWords } from "./names";

function describeFigures(actor: ActorFragment, waiting: number): string {
  const { processed, failed, restarts, mailboxDepth, latency } = actor;
  return joinKnown([
    `${formatFigure(processed)} handled`,
    waiting && `${formatFigure(waiting)} waiting`,
    mailboxDepth && `${formatFigure(mailboxDepth)} in its mailbox`,
    failed && `${formatFigure(failed)} failed`,
    restarts && formatCount(restarts, "restart"),
    latency.p99Ms && `median ${formatSpan(latency.p50Ms)}, 99% within ${formatSpan(latency.p99Ms)}`,
  ]);
}

interface ActorRowProps {
  node: string;
  actor: ActorFragment;
  /** The depth of its queue. */
  waiting: number;
}

export function ActorRow({ node, actor, waiting }: ActorRowProps) {
  const toggle = useApiMutation(actor.paused ? ResumeActorDocument : PauseActorDocument);
  const restart = useApiMutation(RestartActorDocument);
  const address = { node, actor: actor.id };
  const name = inWords(actor.name);
  const work = actor.currentWork;
  return (
    <li className="row">
      <div className="row-text">
        <strong>{name}</strong>
        <small>{describeFigures(actor, waiting)}</small>
        {work && (
          <small>
            On {work.subject ?? formatCount(work.events, "event")} for {formatSpan(work.ageMs)}
          </small>
        )}
        {actor.waitingFor && <small>{actor.waitingFor}</small>}
        {actor.lastError && <small className="last-error">Last error: {actor.lastError}</small>}
        <InlineError error={toggle.error ?? restart.error} />
      </div>
      <ActorStates actors={[actor]} />
      {actor.queue && (
        <IconButton
          icon={actor.paused ? Play : Pause}
          label={`${actor.paused ? "Resume" : "Pause"} ${name}`}
          aria-busy={toggle.isPending}
          onClick={() => toggle.mutate(address)}
        />
      )}
      <IconButton
        icon={RotateCcw}
        label={`Restart ${name}`}
        aria-busy={restart.isPending}
        onClick={() => restart.mutate(address)}
      />
    </li>
  );
}
