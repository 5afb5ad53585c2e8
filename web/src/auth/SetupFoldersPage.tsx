import { Link, Redirect } from "wouter";
import { AddFolderButton } from "../admin/AddFolderButton";
import { DirectoriesDocument } from "../api/generated";
import { useApiQuery } from "../api/hooks";
import { libraryKind } from "../catalog/libraryKinds";
import { paths } from "../paths";
import { Row } from "../ui/Row";
import { Loaded } from "../ui/states";
import { useViewer } from "./viewer";
import { WelcomeCard } from "./WelcomeCard";

export function SetupFoldersPage() {
  const { isAdmin, libraries } = useViewer();
  if (!isAdmin) return <Redirect to={paths.home} replace />;
  const hasFolders = libraries.length > 0;

  return (
    <WelcomeCard
      step="Step 2 of 2"
      title="Add your films and shows"
      intro="Pick the folders they are in. Playhouse only reads them, and never changes a file."
    >
      {hasFolders && <ChosenFolders />}
      <div className="stack">
        <AddFolderButton />
        <Link className={hasFolders ? "button primary" : "button quiet"} href={paths.home} replace>
          {hasFolders ? "Start watching" : "Skip for now"}
        </Link>
      </div>
    </WelcomeCard>
  );
}

function ChosenFolders() {
  return (
    <Loaded query={useApiQuery(DirectoriesDocument, {})}>
      {({ directories }) => (
        <ul className="rows">
          {directories.map(({ id, path, library }) => (
            <Row key={id} icon={libraryKind(library).icon} title={library.name} detail={path} />
          ))}
        </ul>
      )}
    </Loaded>
  );
}
