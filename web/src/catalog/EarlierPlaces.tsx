import { History } from "lucide-react";
import { EarlierPlacesDocument, ReturnToPlaceDocument } from "../api/generated";
import { useApiMutation, useApiQuery } from "../api/hooks";
import { formatClock, formatDate, joinKnown } from "../format";
import { DialogButton } from "../ui/DialogButton";
import { Row } from "../ui/Row";
import { InlineError, Loaded, Notice } from "../ui/states";
import { episodeCode } from "./facts";

/** A menu item that offers the places which the user jumped away from in a film or a show. */
export function EarlierPlaces({ id }: { id: string }) {
  return (
    <DialogButton icon={History} label="Earlier places" inMenu>
      {(close) => <Places id={id} onDone={close} />}
    </DialogButton>
  );
}

function Places({ id, onDone }: { id: string; onDone: () => void }) {
  const restore = useApiMutation(ReturnToPlaceDocument, onDone);
  return (
    <Loaded query={useApiQuery(EarlierPlacesDocument, { id })}>
      {({ progressHistory }) =>
        progressHistory.length === 0 ? (
          <Notice icon={History} title="No earlier places">
            When you jump far, start over or mark this as watched, the place you left is kept here.
          </Notice>
        ) : (
          <>
            <ul className="rows">
              {progressHistory.map(({ id, episode, progressInMilliseconds, updatedAt }) => (
                <Row
                  key={id}
                  icon={History}
                  title={joinKnown([
                    episode && episodeCode(episode.season?.number, episode.number),
                    formatClock(progressInMilliseconds / 1000),
                  ])}
                  detail={formatDate(updatedAt)}
                >
                  <button type="button" className="button" onClick={() => restore.mutate({ id })}>
                    Go back here
                  </button>
                </Row>
              ))}
            </ul>
            <InlineError error={restore.error} />
          </>
        )
      }
    </Loaded>
  );
}
