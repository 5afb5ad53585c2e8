import { BookOpen, Check, Undo2 } from "lucide-react";
import { Link } from "wouter";
import { SetWatchedDocument } from "../api/generated";
import { useApiMutation } from "../api/hooks";
import { type ActionableItem, ItemActions } from "../catalog/ItemActions";
import { MenuItem } from "../ui/Menu";
import { InlineError } from "../ui/states";

export function ReadLink({ href, label }: { href: string; label: string }) {
  return (
    <Link className="button primary large" href={href}>
      <BookOpen />
      {label}
    </Link>
  );
}

interface BookActionsProps {
  kind: "BOOK" | "SERIES";
  item: ActionableItem;
  /** Of a series: whether all its books are. */
  read: boolean;
}

export function BookActions({ kind, item, read }: BookActionsProps) {
  const mark = useApiMutation(SetWatchedDocument);
  return (
    <>
      <ItemActions kind={kind} item={item}>
        <MenuItem
          icon={read ? Undo2 : Check}
          label={read ? "Mark as unread" : "Mark as read"}
          onClick={() => mark.mutate({ id: item.id, watched: !read })}
        />
      </ItemActions>
      <InlineError error={mark.error} />
    </>
  );
}
