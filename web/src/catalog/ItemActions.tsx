import { Bookmark, BookmarkCheck } from "lucide-react";
import { SetInWatchlistDocument } from "../api/generated";
import { useApiMutation } from "../api/hooks";
import { IconButton } from "../ui/IconButton";
import { InlineError } from "../ui/states";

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

/** What can be done with a title besides playing it. Goes at the end of a `.actions` row. */
export function ItemActions({ item }: { kind: ItemKind; item: ActionableItem }) {
  return <>{item.inWatchlist !== undefined && <WatchlistButton item={item} />}</>;
}

function WatchlistButton({ item: { id, inWatchlist } }: { item: ActionableItem }) {
  const change = useApiMutation(SetInWatchlistDocument);
  return (
    <>
      <IconButton
        icon={inWatchlist ? BookmarkCheck : Bookmark}
        label={inWatchlist ? "Remove from watchlist" : "Add to watchlist"}
        onClick={() => change.mutate({ id, listed: !inWatchlist })}
      />
      <InlineError error={change.error} />
    </>
  );
}
