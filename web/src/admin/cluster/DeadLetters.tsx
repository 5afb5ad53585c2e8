import { MailX, Redo2, Trash2 } from "lucide-react";
import {
  type DeadLetterFragment,
  DeadLettersDocument,
  DiscardAllDeadLettersDocument,
  DiscardDeadLetterDocument,
  ReplayDeadLettersDocument,
} from "../../api/generated";
import { useApiMutation, useApiQuery } from "../../api/hooks";
import { formatCount, joinKnown } from "../../format";
import { DialogButton } from "../../ui/DialogButton";
import { Form } from "../../ui/Form";
import { IconButton } from "../../ui/IconButton";
import { RemoveButton } from "../../ui/RemoveButton";
import { Section } from "../../ui/Section";
import { InlineError, Loaded } from "../../ui/states";
import { formatMoment } from "./figures";
import { describeQueue } from "./names";

export function DeadLetters({ total }: { total: number }) {
  const letters = useApiQuery(DeadLettersDocument, {});
  const replay = useApiMutation(ReplayDeadLettersDocument);
  const actions = (
    <>
      <button
        type="button"
        className="button"
        aria-busy={replay.isPending}
        onClick={() => replay.mutate({})}
      >
        <Redo2 />
        Replay all
      </button>
      <DialogButton icon={Trash2} label="Discard all">
        {(close) => <DiscardAllForm onDiscarded={close} />}
      </DialogButton>
    </>
  );

  return (
    <Section
      title="Dead letters"
      description="Events that were given up on, oldest first. A replay gives one three new attempts."
      actions={Boolean(letters.data?.deadLetters.length) && actions}
    >
      <InlineError error={replay.error} />
      <Loaded query={letters}>
        {({ deadLetters }) =>
          deadLetters.length === 0 ? (
            <p className="nothing">There are no dead letters.</p>
          ) : (
            <>
              <ul className="rows">
                {deadLetters.map((letter) => (
                  <Letter
                    key={letter.id}
                    letter={letter}
                    onReplay={() => replay.mutate({ ids: [letter.id] })}
                  />
                ))}
              </ul>
              {total > deadLetters.length && (
                <small>And {(total - deadLetters.length).toLocaleString()} more.</small>
              )}
            </>
          )
        }
      </Loaded>
    </Section>
  );
}

function Letter({ letter, onReplay }: { letter: DeadLetterFragment; onReplay: () => void }) {
  const { id, queue, error, failedAt, attempts, body } = letter;
  return (
    <li className="row dead-letter">
      <MailX className="muted" />
      <div className="row-text">
        <strong>{error ?? "Unknown error"}</strong>
        <small>
          {joinKnown([
            queue && describeQueue(queue),
            attempts && formatCount(attempts, "attempt"),
            failedAt && formatMoment(failedAt),
          ])}
        </small>
        <details>
          <summary>Message</summary>
          <pre>{body}</pre>
        </details>
      </div>
      <IconButton icon={Redo2} label="Replay this event" onClick={onReplay} />
      <RemoveButton
        operation={DiscardDeadLetterDocument}
        id={id}
        verb="Discard"
        name="this event"
        consequence="It is deleted for good, and its work is left undone."
      />
    </li>
  );
}

function DiscardAllForm({ onDiscarded }: { onDiscarded: () => void }) {
  const discard = useApiMutation(DiscardAllDeadLettersDocument, onDiscarded);
  return (
    <Form status={discard} submitLabel="Discard" onSubmit={() => discard.mutate({})}>
      <p className="muted">The dead letters are deleted for good, and their work is left undone.</p>
    </Form>
  );
}
