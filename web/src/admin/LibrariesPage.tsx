import { Folder, FolderOpen, RefreshCw } from "lucide-react";
import { DirectoriesDocument, type LibraryFragment, ScanLibrariesDocument } from "../api/generated";
import { useApiMutation, useApiQuery } from "../api/hooks";
import { useViewer } from "../auth/viewer";
import { libraryKind } from "../catalog/libraryKinds";
import { expectScan } from "../shell/useScanning";
import { Row } from "../ui/Row";
import { Section } from "../ui/Section";
import { InlineError, Loaded, Notice } from "../ui/states";
import { AddFolderButton } from "./AddFolderButton";
import { LibraryAccess } from "./LibraryAccess";

export function LibrariesPage() {
  const { libraries } = useViewer();
  const scan = useApiMutation(ScanLibrariesDocument, expectScan);
  const actions = (
    <>
      <button
        type="button"
        className="button"
        disabled={libraries.length === 0}
        aria-busy={scan.isPending}
        onClick={() => scan.mutate({})}
      >
        <RefreshCw />
        Scan now
      </button>
      <AddFolderButton />
    </>
  );

  return (
    <Section title="Libraries" description="Folders are only ever read." actions={actions}>
      <InlineError error={scan.error} />
      {libraries.length === 0 && (
        <Notice icon={FolderOpen} title="No libraries yet">
          Add a folder of films or shows to make the first one.
        </Notice>
      )}
      {libraries.map((library) => (
        <LibraryCard key={library.id} library={library} />
      ))}
    </Section>
  );
}

function LibraryCard({ library }: { library: LibraryFragment }) {
  const folders = useApiQuery(DirectoriesDocument, {});
  const Icon = libraryKind(library).icon;
  return (
    <article className="card stack" aria-label={library.name}>
      <h3 className="with-icon">
        <Icon />
        {library.name}
      </h3>
      <Loaded query={folders}>
        {({ directories }) => (
          <ul className="rows">
            {directories
              .filter((directory) => directory.library.id === library.id)
              .map(({ id, path }) => (
                <Row key={id} icon={Folder} title={path} />
              ))}
          </ul>
        )}
      </Loaded>
      <LibraryAccess library={library} />
    </article>
  );
}
