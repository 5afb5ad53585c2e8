import { Link } from "wouter";
import type { LibraryFragment } from "../api/generated";
import { useViewer } from "../auth/viewer";
import { paths } from "../paths";
import { useScanning } from "../shell/useScanning";
import { Notice } from "../ui/states";
import { libraryKind } from "./libraryKinds";
import type { Listing } from "./listings";

export function EmptyLibrary({ library, listing }: { library: LibraryFragment; listing: Listing }) {
  const { icon } = libraryKind(library);
  const { isAdmin } = useViewer();
  const scanning = useScanning();
  if (library.type === "PODCAST") {
    return (
      <Notice icon={icon} title="No podcasts yet">
        They appear here once an admin subscribes to them.
      </Notice>
    );
  }
  if (scanning) {
    return (
      <Notice icon={icon} title={`Looking for ${listing.id}`}>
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
    <Notice icon={icon} title={`No ${listing.id} yet`} action={isAdmin && seeProblems}>
      None were found in this library’s folders.
    </Notice>
  );
}
