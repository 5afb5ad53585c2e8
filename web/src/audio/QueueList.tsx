import { ListStart, ListX } from "lucide-react";
import { Menu, MenuItem } from "../ui/Menu";
import type { AudioPlayer } from "./AudioPlayer";
import { AudioRow } from "./AudioRow";
import { Cover } from "./Cover";
import { MoveItems } from "./MoveItems";
import { usePlayerState } from "./usePlayerState";

/** How many entries the server shows on each side of the current one. */
const IN_VIEW = 10;

export function QueueList({ player }: { player: AudioPlayer }) {
  const entries = usePlayerState(player, "entries");
  const current = usePlayerState(player, "entry");
  const { queue, programme } = player;
  const currentIndex = entries.findIndex(({ id }) => id === current.id);
  // The first in view may not be the first of all, so nothing can be put just before it.
  const movable = currentIndex < IN_VIEW ? 0 : 2;

  function play(id: string) {
    player.skipTo(id);
    player.play();
  }

  return (
    <div>
      <ol aria-label="Queue">
        {entries.map(({ id, title, artist, parent, file, start, end }, index) => (
          <AudioRow
            key={id}
            lead={<Cover of={parent} />}
            title={title}
            detail={file ? artist : "Not downloaded"}
            seconds={end - start}
            isCurrent={id === current.id}
            onPlay={file && programme.role === "owner" ? () => play(id) : undefined}
          >
            {id === current.id ? (
              <span className="queue-gap" />
            ) : (
              <Menu label={`Options for ${title}`}>
                <MenuItem
                  icon={ListStart}
                  label="Play next"
                  onClick={() => queue.move(id, current.id)}
                />
                {index >= movable && (
                  <MoveItems
                    list={entries}
                    index={index}
                    onMove={(after) => queue.move(id, after)}
                  />
                )}
                <MenuItem icon={ListX} label="Remove from queue" onClick={() => queue.remove(id)} />
              </Menu>
            )}
          </AudioRow>
        ))}
      </ol>
      {entries.length - currentIndex > IN_VIEW && (
        <small className="queue-more">
          The next {IN_VIEW} are shown. Any others appear as you listen.
        </small>
      )}
    </div>
  );
}
