import { Folder, FolderOpen, RefreshCw, ScanSearch } from "lucide-react";
import {
  AnalyseLibraryDocument,
  DirectoriesDocument,
  type LibraryFragment,
  ScanLibrariesDocument,
} from "../api/generated";
import { useApiMutation, useApiQuery } from "../api/hooks";
import { useViewer } from "../auth/viewer";
import { libraryKind } from "../catalog/libraryKinds";
import { formatCount } from "../format";
import { expectScan } from "../shell/useScanning";
import { Row } from "../ui/Row";
import { Section } from "../ui/Section";
import { InlineError, Loaded, Notice } from "../ui/states";
import { AddFolderButton } from "./AddFolderButton";
import { LibraryAccess } from "./LibraryAccess";
import { MissingFilesButton } from "./MissingFiles";
import { PurgeButton } from "./PurgeButton";
import { ScanProgress } from "./ScanProgress";
import { Upkeep } from "./Upkeep";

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
    <>
      <Section title="Libraries" description="Folders are only ever read." actions={actions}>
        <InlineError error={scan.error} />
        {libraries.length > 0 && <ScanProgress />}
        {libraries.length === 0 && (
          <Notice icon={FolderOpen} title="No libraries yet">
            Add a folder of films, shows, music, books or comics to make the first one.
          </Notice>
        )}
        {libraries.map((library) => (
          <LibraryCard key={library.id} library={library} />
        ))}
      </Section>
      <Upkeep />
    </>
  );
}

function LibraryCard({ library }: { library: LibraryFragment }) {
  const folders = useApiQuery(DirectoriesDocument, {});
  const analyse = useApiMutation(AnalyseLibraryDocument, expectScan);
  const Icon = libraryKind(library).icon;
  return (
    <article className="card stack" aria-label={library.name}>
      <header className="heading-row">
        <h3 className="with-icon">
          <Icon />
          {library.name}
        </h3>
        <button
          type="button"
          className="button"
          aria-busy={analyse.isPending}
          onClick={() => analyse.mutate({ libraryId: library.id })}
        >
          <ScanSearch />
          Analyse again
        </button>
      </header>
      <InlineError error={analyse.error} />
      <Loaded query={folders}>
        {({ directories }) => (
          <ul className="rows library-folders">
            {directories
              .filter((directory) => directory.library.id === library.id)
              .map((directory) => (
                <Row
                  key={directory.id}
                  icon={Folder}
                  title={directory.path}
                  detail={`On ${directory.node.name} · ${formatCount(directory.missingFiles, "missing file")}`}
                >
                  {directory.missingFiles > 0 && (
                    <div className="actions">
                      <MissingFilesButton directoryId={directory.id} />
                      <PurgeButton directory={directory} />
                    </div>
                  )}
                </Row>
              ))}
          </ul>
        )}
      </Loaded>
      <LibraryAccess library={library} />
    </article>
  );
}
