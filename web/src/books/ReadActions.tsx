import { BookOpen, Check, Undo2 } from "lucide-react";
import { Link } from "wouter";
import { SetWatchedDocument } from "../api/generated";
import { useApiMutation } from "../api/hooks";
import { IconButton } from "../ui/IconButton";
import { InlineError } from "../ui/states";

export function ReadLink({ href, label }: { href: string; label: string }) {
  return (
    <Link className="button primary large" href={href}>
      <BookOpen />
      {label}
    </Link>
  );
}

/** For a book, or for all the books of a series. */
export function MarkReadButton({ id, read }: { id: string; read: boolean }) {
  const mark = useApiMutation(SetWatchedDocument);
  return (
    <>
      <IconButton
        icon={read ? Undo2 : Check}
        label={read ? "Mark as unread" : "Mark as read"}
        onClick={() => mark.mutate({ id, watched: !read })}
      />
      <InlineError error={mark.error} />
    </>
  );
}
