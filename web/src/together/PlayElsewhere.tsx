import { Cast } from "lucide-react";
import { type MediaType, ShowOfEpisodeDocument } from "../api/generated";
import { request } from "../api/request";
import type { ItemKind } from "../catalog/ItemActions";
import { DialogButton } from "../ui/DialogButton";
import { announce } from "./announcement";
import { commandDevice } from "./commands";
import { DevicePicker } from "./DevicePicker";

const PLAYED_AS: Partial<Record<ItemKind, MediaType>> = {
  MOVIE: "MOVIE",
  SHOW: "EPISODE",
  EPISODE: "EPISODE",
  ALBUM: "TRACK",
  BOOK: "BOOK",
  PODCAST: "PODCAST_EPISODE",
};

async function findSource(kind: ItemKind, id: string) {
  if (kind !== "EPISODE") return { mediaId: id };
  const { episodeById } = await request(ShowOfEpisodeDocument, { id });
  return { mediaId: episodeById?.show?.id, startId: id };
}

/** An item for a title's menu. */
export function PlayElsewhere({ kind, id }: { kind: ItemKind; id: string }) {
  const mediaType = PLAYED_AS[kind];
  if (!mediaType) return null;
  return (
    <DialogButton icon={Cast} label="Play on another device" inMenu>
      {(close) => (
        <DevicePicker
          onPick={async ({ deviceId, name }) => {
            const source = await findSource(kind, id);
            await commandDevice({ deviceId, command: "PLAY_MEDIA", mediaType, ...source });
            announce({ text: `Sent to ${name}.` });
            close();
          }}
        />
      )}
    </DialogButton>
  );
}
