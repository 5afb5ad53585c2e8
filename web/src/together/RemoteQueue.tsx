import { AudioLines, ListStart, Play, X } from "lucide-react";
import { useEffect } from "react";
import {
  type LiveSessionFragment,
  MoveRemoteItemDocument,
  PlaybackCommandsDocument,
  type RemoteItemFragment,
  RemoteQueueDocument,
  RemoveRemoteItemDocument,
} from "../api/generated";
import { useApiMutation, useApiQuery } from "../api/hooks";
import { useSubscription } from "../api/live";
import { IconButton } from "../ui/IconButton";
import { Section } from "../ui/Section";
import { InlineError, Loaded } from "../ui/states";
import { useRemote } from "./Transport";

function nameOf({ movie, episode, track, chapter, podcastEpisode }: RemoteItemFragment): string {
  if (episode) return episode.name || `Episode ${episode.number}`;
  return (movie ?? track ?? chapter)?.name ?? podcastEpisode?.title ?? "Not shared with you";
}

/** The items around the one that another device plays. */
export function RemoteQueue({ session }: { session: LiveSessionFragment }) {
  const { playQueueId: queueId, playQueueItemId: currentId } = session;
  const queue = useApiQuery(RemoteQueueDocument, { queueId });
  const remote = useRemote(queueId);
  const move = useApiMutation(MoveRemoteItemDocument);
  const remove = useApiMutation(RemoveRemoteItemDocument);

  const { refetch } = queue;
  useSubscription(PlaybackCommandsDocument, { queueId }, ({ playbackCommands }) => {
    if (playbackCommands.command === "QUEUE_CHANGED") void refetch();
  });
  // The server lists only the neighbours of the current item.
  useEffect(() => {
    if (currentId) void refetch({ cancelRefetch: false });
  }, [currentId, refetch]);

  const entry = (item: RemoteItemFragment) => {
    const [itemId, name] = [item.id, nameOf(item)];
    const isCurrent = itemId === currentId;
    return (
      <li key={itemId} className="row remote-item" aria-current={isCurrent}>
        <button type="button" onClick={() => remote.mutate({ command: "SKIP_TO_ITEM", itemId })}>
          {isCurrent ? <AudioLines /> : <Play />}
          <span className="row-text">
            <strong>{name}</strong>
            {item.track && <small>{item.track.artist.name}</small>}
          </span>
        </button>
        {currentId && !isCurrent && (
          <>
            <IconButton
              icon={ListStart}
              label={`Play ${name} next`}
              onClick={() => move.mutate({ queueId, itemId, afterId: currentId })}
            />
            <IconButton
              icon={X}
              label={`Remove ${name}`}
              onClick={() => remove.mutate({ queueId, itemId })}
            />
          </>
        )}
      </li>
    );
  };

  return (
    <Section title="Queue">
      <InlineError error={remote.error ?? move.error ?? remove.error} />
      <Loaded query={queue}>
        {({ getPlayQueue }) => <ol className="rows">{getPlayQueue?.playQueueItems?.map(entry)}</ol>}
      </Loaded>
    </Section>
  );
}
