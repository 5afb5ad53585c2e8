import { FileClock, List } from "lucide-react";
import { MissingFilesDocument } from "../api/generated";
import { usePagedQuery } from "../api/hooks";
import { formatDate } from "../format";
import { DialogButton } from "../ui/DialogButton";
import { NextPageLoader } from "../ui/NextPageLoader";
import { Loaded } from "../ui/states";
import { FileRow } from "./FileRow";

export function MissingFilesButton({ directoryId }: { directoryId: string }) {
  return (
    <DialogButton icon={List} label="Missing files">
      {() => <MissingFiles directoryId={directoryId} />}
    </DialogButton>
  );
}

function MissingFiles({ directoryId }: { directoryId: string }) {
  const missing = usePagedQuery(MissingFilesDocument, { directoryId });
  return (
    <Loaded query={missing}>
      {({ items }) =>
        items.length === 0 ? (
          <p className="nothing">No files are missing.</p>
        ) : (
          <>
            <p className="muted">Their items are hidden, and come back whole with the files.</p>
            <ul className="rows">
              {items.map(({ id, path, missingSince }) => (
                <FileRow
                  key={id}
                  icon={FileClock}
                  path={path}
                  detail={`Missing since ${formatDate(missingSince)}`}
                />
              ))}
            </ul>
            <NextPageLoader query={missing} />
          </>
        )
      }
    </Loaded>
  );
}
