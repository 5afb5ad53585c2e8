import { ListPlus } from "lucide-react";
import type { ItemKind } from "../catalog/ItemActions";
import { DialogButton } from "../ui/DialogButton";
import { lazyPage } from "../ui/lazyPage";

const PlaylistPicker = lazyPage(async () => (await import("./PlaylistPicker")).PlaylistPicker);

const KINDS: ItemKind[] = ["MOVIE", "EPISODE", "TRACK", "ALBUM", "BOOK", "PODCAST_EPISODE"];

/** An item of a `Menu`. An album is added as its tracks. */
export function AddToPlaylist({ kind, id }: { kind: ItemKind; id: string }) {
  if (!KINDS.includes(kind)) return null;
  return (
    <DialogButton icon={ListPlus} label="Add to playlist" inMenu>
      {(close) => <PlaylistPicker id={id} onDone={close} />}
    </DialogButton>
  );
}
