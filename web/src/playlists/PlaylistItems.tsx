import { ArrowUpToLine, ListMusic, ListX, SearchX } from "lucide-react";
import { type ReactNode, useState } from "react";
import {
  MovePlaylistItemDocument,
  type PlaylistDetailsQuery,
  RemovePlaylistItemDocument,
} from "../api/generated";
import { useApiMutation, usePagedQuery } from "../api/hooks";
import { AudioRow, useCurrentMediaId } from "../audio/AudioRow";
import { Cover } from "../audio/Cover";
import { MoveItems } from "../audio/MoveItems";
import { QueueItems } from "../audio/QueueItems";
import { episodeCode, findPicture } from "../catalog/facts";
import { joinKnown } from "../format";
import { Menu, MenuItem } from "../ui/Menu";
import { NextPageLoader } from "../ui/NextPageLoader";
import { InlineError, Loaded, Notice } from "../ui/states";
import type { Listed, SmartKind } from "./playlistKinds";

/** A playlist may hold 20,000 items, which is too many to draw at once. */
const BATCH = 200;

export type Playlist = NonNullable<PlaylistDetailsQuery["playlistById"]>;

interface ItemsProps {
  playlist: Playlist;
  onPlay: (mediaId: string) => void;
}

const titleOf = ({ name, number }: Listed) => name || `Episode ${number}`;

function ItemRow({
  item,
  onPlay,
  children,
}: {
  item: Listed;
  onPlay: ItemsProps["onPlay"];
  children?: ReactNode;
}) {
  const { id, artist, album, show, season, number, releaseYear, images = null, mediaFile } = item;
  const pictured = album ?? show ?? { name: titleOf(item), images };
  const code = number !== undefined && episodeCode(season?.number, number);
  return (
    <AudioRow
      lead={<Cover of={{ name: pictured.name, cover: findPicture(pictured, "COVER") }} />}
      title={titleOf(item)}
      detail={joinKnown([artist?.name, album?.name, show?.name, code, releaseYear])}
      seconds={(mediaFile?.[0]?.durationInMilliseconds ?? 0) / 1000}
      isCurrent={useCurrentMediaId() === id}
      onPlay={() => onPlay(id)}
    >
      {children}
    </AudioRow>
  );
}

export function ManualItems({ playlist, onPlay }: ItemsProps) {
  const move = useApiMutation(MovePlaylistItemDocument);
  const remove = useApiMutation(RemovePlaylistItemDocument);
  const [shown, setShown] = useState(BATCH);
  const entries = playlist.items ?? [];
  if (entries.length === 0) {
    return (
      <Notice icon={ListMusic} title="This playlist is empty">
        Choose “Add to playlist” in the menu of anything in its library.
      </Notice>
    );
  }
  return (
    <div className="audio-rows stack">
      <InlineError error={move.error ?? remove.error} />
      <ol aria-label="Items">
        {entries
          .slice(0, shown)
          .map(({ id: itemId, track, movie, episode, podcastEpisode, book }, index) => {
            const item = track ?? movie ?? episode ?? podcastEpisode ?? book;
            if (!item) return null;
            const moveBehind = (after?: string) => move.mutate({ id: playlist.id, itemId, after });
            return (
              <ItemRow key={itemId} item={item} onPlay={onPlay}>
                <Menu label={`Options for ${titleOf(item)}`}>
                  {track && <QueueItems type="TRACK" id={track.id} />}
                  {index > 1 && (
                    <MenuItem
                      icon={ArrowUpToLine}
                      label="Move to top"
                      onClick={() => moveBehind()}
                    />
                  )}
                  <MoveItems list={entries} index={index} onMove={moveBehind} />
                  <MenuItem
                    icon={ListX}
                    label="Remove from playlist"
                    onClick={() => remove.mutate({ id: playlist.id, itemId })}
                  />
                </Menu>
              </ItemRow>
            );
          })}
      </ol>
      {shown < entries.length && (
        <button type="button" className="button" onClick={() => setShown(shown + BATCH)}>
          Show more
        </button>
      )}
    </div>
  );
}

export function SmartItems({ playlist, kind, onPlay }: ItemsProps & { kind: SmartKind }) {
  const { libraryId, filter, sorting, sortingOrder } = playlist;
  const found = usePagedQuery(kind.items, { libraryId, filter, sorting, sortingOrder });
  return (
    <Loaded query={found}>
      {({ items }) =>
        items.length === 0 ? (
          <Notice icon={SearchX} title="Nothing matches its filter yet" />
        ) : (
          <div className="audio-rows">
            <ol aria-label="Items">
              {items.map((item) => (
                <ItemRow key={item.id} item={item} onPlay={onPlay} />
              ))}
            </ol>
            <NextPageLoader query={found} />
          </div>
        )
      }
    </Loaded>
  );
}
