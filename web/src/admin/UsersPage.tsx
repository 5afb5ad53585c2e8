import { ShieldCheck, User, UserPlus } from "lucide-react";
import {
  CreateUserDocument,
  DeleteUserDocument,
  type LibraryFragment,
  UsersDocument,
} from "../api/generated";
import { useApiMutation, useApiQuery } from "../api/hooks";
import { useViewer } from "../auth/viewer";
import { DialogButton } from "../ui/DialogButton";
import { Form } from "../ui/Form";
import { Choice, NewPasswordField, UserNameField } from "../ui/fields";
import { RemoveButton } from "../ui/RemoveButton";
import { Row } from "../ui/Row";
import { Section } from "../ui/Section";
import { Loaded } from "../ui/states";

function describeAccess(libraries: LibraryFragment[], granted: { id: string }[]): string {
  const seen = libraries.filter(
    (library) => library.visibleToAll || granted.some(({ id }) => id === library.id),
  );
  if (seen.length === libraries.length) return "Sees every library";
  return `Sees ${seen.map(({ name }) => name).join(", ") || "no library"}`;
}

export function UsersPage() {
  const viewer = useViewer();
  const addUser = (
    <DialogButton icon={UserPlus} label="Add a user">
      {(close) => <NewUserForm onCreated={close} />}
    </DialogButton>
  );

  return (
    <Section
      title="Users"
      description="Each keeps their own progress. Who sees what is set for each library."
      actions={addUser}
    >
      <Loaded query={useApiQuery(UsersDocument, {})}>
        {({ users }) => (
          <ul className="rows">
            {users.map(({ id, name, isAdmin, grantedLibraries }) => (
              <Row
                key={id}
                icon={isAdmin ? ShieldCheck : User}
                title={name ?? ""}
                detail={isAdmin ? "Admin" : describeAccess(viewer.libraries, grantedLibraries)}
              >
                {id === viewer.id ? (
                  <span className="badge">You</span>
                ) : (
                  <RemoveButton
                    operation={DeleteUserDocument}
                    id={id}
                    verb="Delete"
                    name={name ?? ""}
                    consequence="The account and what it has watched are deleted for good."
                  />
                )}
              </Row>
            ))}
          </ul>
        )}
      </Loaded>
    </Section>
  );
}

function NewUserForm({ onCreated }: { onCreated: () => void }) {
  const create = useApiMutation(CreateUserDocument, onCreated);
  return (
    <Form
      status={create}
      submitLabel="Create user"
      onSubmit={(field) =>
        create.mutate({
          name: field("name"),
          password: field("password"),
          isAdmin: Boolean(field("isAdmin")),
        })
      }
    >
      <UserNameField autoComplete="off" />
      <NewPasswordField />
      <Choice label="Admin: sees every library and manages the server" name="isAdmin" />
    </Form>
  );
}
