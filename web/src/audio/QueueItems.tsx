import { ListEnd, ListStart } from "lucide-react";
import type { MediaType } from "../api/generated";
import { MenuItem } from "../ui/Menu";
import { useAudio } from "./current";

/** The menu items that add to what is playing, if anything is. */
export function QueueItems({ type, id }: { type: MediaType | "ALBUM"; id: string }) {
  const player = useAudio(({ player }) => player);
  if (!player) return null;
  const { queue } = player;
  if (type === "ALBUM")
    return <MenuItem icon={ListEnd} label="Add to queue" onClick={() => queue.addAlbum(id)} />;
  return (
    <>
      <MenuItem
        icon={ListStart}
        label="Play next"
        onClick={() => queue.add(type, id, player.state.entry.id)}
      />
      <MenuItem icon={ListEnd} label="Add to queue" onClick={() => queue.add(type, id)} />
    </>
  );
}
