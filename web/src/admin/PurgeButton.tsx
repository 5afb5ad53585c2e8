import { Trash2 } from "lucide-react";
import { useState } from "react";
import { PurgeMissingFilesDocument } from "../api/generated";
import { useApiMutation } from "../api/hooks";
import { refreshReads } from "../api/queryClient";
import { formatCount } from "../format";
import { DialogButton } from "../ui/DialogButton";
import { Form } from "../ui/Form";

interface PurgeProps {
  directory: { id: string; path: string; missingFiles: number };
}

/** Makes the server forget a folder's vanished files, after asking. */
export function PurgeButton({ directory }: PurgeProps) {
  return (
    <DialogButton icon={Trash2} label="Purge">
      {(close) => <PurgeForm directory={directory} onPurged={close} />}
    </DialogButton>
  );
}

function PurgeForm({ directory, onPurged }: PurgeProps & { onPurged: () => void }) {
  // Held at what the admin first read: if more files vanish meanwhile, the server refuses.
  const [count] = useState(directory.missingFiles);
  const purge = useApiMutation(PurgeMissingFilesDocument, onPurged);
  const missingFiles = formatCount(count, "missing file");

  function submit() {
    // After a refusal, the next opening of the dialog must have the new count.
    purge.mutate({ directoryId: directory.id, count }, { onError: () => void refreshReads() });
  }

  return (
    <Form status={purge} submitLabel={`Purge ${missingFiles}`} onSubmit={submit}>
      <p>
        This forgets {missingFiles} in {directory.path}. Items that have no other file are removed,
        and <strong>everyone’s progress on them is deleted for good.</strong>
      </p>
      <p className="muted">
        If a disk is only disconnected, do not purge: its items come back with it.
      </p>
    </Form>
  );
}
