import { CircleCheck, CircleCheckBig } from "lucide-react";
import { SetWatchedDocument } from "../api/generated";
import { useApiMutation } from "../api/hooks";
import { joinKnown } from "../format";
import { IconButton } from "../ui/IconButton";
import { InlineError } from "../ui/states";

interface WatchedButtonProps {
  id: string;
  /** For anything but the title that the page is about. */
  name?: string;
  watched: boolean;
  onPress?: () => void;
}

export function WatchedButton({ id, name, watched, onPress }: WatchedButtonProps) {
  const change = useApiMutation(SetWatchedDocument);
  return (
    <>
      <IconButton
        icon={watched ? CircleCheckBig : CircleCheck}
        label={joinKnown(["Mark", name, watched ? "as unwatched" : "as watched"], " ")}
        data-on={watched}
        onClick={() => {
          onPress?.();
          change.mutate({ id, watched: !watched });
        }}
      />
      <InlineError error={change.error} />
    </>
  );
}
