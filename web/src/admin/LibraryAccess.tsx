import {
  type LibraryFragment,
  SetLibraryVisibleToAllDocument,
  SetUserLibraryAccessDocument,
  UsersDocument,
} from "../api/generated";
import { useApiMutation, useApiQuery } from "../api/hooks";
import { Choice } from "../ui/fields";
import { InlineError, Loaded } from "../ui/states";

export function LibraryAccess({ library }: { library: LibraryFragment }) {
  const setVisible = useApiMutation(SetLibraryVisibleToAllDocument);
  return (
    <fieldset>
      <legend>Who may see it</legend>
      <div className="choices">
        <Choice
          label="Everyone"
          checked={library.visibleToAll}
          onChange={({ target }) =>
            setVisible.mutate({ libraryId: library.id, visibleToAll: target.checked })
          }
        />
        {!library.visibleToAll && <Grants libraryId={library.id} />}
      </div>
      <InlineError error={setVisible.error} />
    </fieldset>
  );
}

function Grants({ libraryId }: { libraryId: string }) {
  const setAccess = useApiMutation(SetUserLibraryAccessDocument);
  return (
    <>
      <Loaded query={useApiQuery(UsersDocument, {})}>
        {({ users }) =>
          users.map(({ id: userId, name, isAdmin, grantedLibraries }) => (
            <Choice
              key={userId}
              label={isAdmin ? `${name} (admins always may)` : (name ?? "")}
              disabled={isAdmin}
              checked={isAdmin || grantedLibraries.some(({ id }) => id === libraryId)}
              onChange={({ target }) =>
                setAccess.mutate({ userId, libraryId, granted: target.checked })
              }
            />
          ))
        }
      </Loaded>
      <InlineError error={setAccess.error} />
    </>
  );
}
