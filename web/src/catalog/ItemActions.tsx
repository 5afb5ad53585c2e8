import { Bookmark, BookmarkCheck } from "lucide-react";
import type { ReactNode } from "react";
import { AdminMenuItems } from "../admin/items/AdminMenuItems";
import { SetInWatchlistDocument } from "../api/generated";
import { useApiMutation } from "../api/hooks";
import { AddToPlaylist } from "../playlists/AddToPlaylist";
import { PlayElsewhere } from "../together/PlayElsewhere";
import { IconButton } from "../ui/IconButton";
import { Menu } from "../ui/Menu";
import { InlineError } from "../ui/states";
import { Rating } from "./Rating";

export type ItemKind =
  | "MOVIE"
  | "SHOW"
  | "EPISODE"
  | "ALBUM"
  | "TRACK"
  | "BOOK"
  | "SERIES"
  | "PERSON"
  | "PODCAST"
  | "PODCAST_EPISODE";

export interface ActionableItem {
  id: string;
  name: string;
  /** Where these are absent, the item cannot have them. */
  rating?: number | null;
  inWatchlist?: boolean;
}

const isRated = (kind: ItemKind) =>
  kind !== "SERIES" && kind !== "PERSON" && kind !== "PODCAST_EPISODE";

interface ItemActionsProps {
  kind: ItemKind;
  item: ActionableItem;
  /** The page's own entries for the menu. */
  children?: ReactNode;
}

/** What can be done with a title besides playing it. Goes at the end of a `.actions` row. */
export function ItemActions({ kind, item, children }: ItemActionsProps) {
  return (
    <>
      {item.inWatchlist !== undefined && <WatchlistButton item={item} />}
      {item.rating !== undefined && isRated(kind) && (
        <Rating type={kind} id={item.id} name={item.name} value={item.rating} />
      )}
      <Menu label="More">
        {children}
        <AddToPlaylist kind={kind} id={item.id} />
        <PlayElsewhere kind={kind} id={item.id} />
        <AdminMenuItems kind={kind} item={item} />
      </Menu>
    </>
  );
}

function WatchlistButton({ item: { id, inWatchlist } }: { item: ActionableItem }) {
  const change = useApiMutation(SetInWatchlistDocument);
  return (
    <>
      <IconButton
        icon={inWatchlist ? BookmarkCheck : Bookmark}
        label={inWatchlist ? "Remove from watchlist" : "Add to watchlist"}
        data-on={inWatchlist}
        onClick={() => change.mutate({ id, listed: !inWatchlist })}
      />
      <InlineError error={change.error} />
    </>
  );
}
