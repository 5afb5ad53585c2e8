import type { LibraryFragment } from "../api/generated";
import { Notice } from "../ui/states";
import { libraryKind } from "./libraryKinds";

export function UnsupportedLibrary({ library }: { library: LibraryFragment }) {
  return (
    <Notice icon={libraryKind(library).icon} title={library.name}>
      The web UI cannot show this kind of library yet.
    </Notice>
  );
}
