import { Link } from "wouter";
import { useViewer } from "../auth/viewer";
import { paths } from "../paths";
import { useScanning } from "../shell/useScanning";
import { Notice } from "../ui/states";
import type { LibraryKind } from "./libraryKinds";

export function EmptyLibrary({ kind }: { kind: LibraryKind }) {
  const { isAdmin } = useViewer();
  if (useScanning()) {
    return (
      <Notice icon={kind.icon} title={`Looking for ${kind.noun}s`}>
        They appear here as they are found.
      </Notice>
    );
  }
  const seeProblems = (
    <Link className="button" href={paths.adminProblems}>
      See skipped files
    </Link>
  );
  return (
    <Notice icon={kind.icon} title={`No ${kind.noun}s yet`} action={isAdmin && seeProblems}>
      None were found in this library’s folders.
    </Notice>
  );
}
