import { FolderPlus } from "lucide-react";
import { useId, useState } from "react";
import { AddLibraryFolderDocument, type LibraryType } from "../api/generated";
import { useApiMutation } from "../api/hooks";
import { useViewer } from "../auth/viewer";
import { libraryKind, libraryKinds } from "../catalog/libraryKinds";
import { expectScan } from "../shell/useScanning";
import { DialogButton } from "../ui/DialogButton";
import { Form } from "../ui/Form";
import { Choice, Field } from "../ui/fields";
import { FolderBrowser } from "./FolderBrowser";

export function AddFolderButton() {
  return (
    <DialogButton icon={FolderPlus} label="Add a folder">
      {(close) => <AddFolderForm onAdded={close} />}
    </DialogButton>
  );
}

function AddFolderForm({ onAdded }: { onAdded: () => void }) {
  const [type, setType] = useState<LibraryType>("MOVIE");
  const existing = useViewer().libraries.filter((library) => library.type === type);
  const suggestionsId = useId();
  const add = useApiMutation(AddLibraryFolderDocument, () => {
    expectScan();
    onAdded();
  });

  return (
    <Form
      status={add}
      submitLabel="Add this folder"
      onSubmit={(field) =>
        add.mutate({ type, libraryName: field("library").trim(), path: field("path") })
      }
    >
      <div className="field-pair">
        <fieldset>
          <legend>It holds</legend>
          <div className="choices">
            {libraryKinds.map((kind) => (
              <Choice
                key={kind.type}
                type="radio"
                name="type"
                label={kind.label}
                checked={kind.type === type}
                onChange={() => setType(kind.type)}
              />
            ))}
          </div>
        </fieldset>
        <Field
          key={type}
          label="Library"
          name="library"
          defaultValue={existing[0]?.name ?? libraryKind({ type }).defaultName}
          list={suggestionsId}
          autoComplete="off"
        />
      </div>
      <datalist id={suggestionsId}>
        {existing.map(({ id, name }) => (
          <option key={id} value={name} />
        ))}
      </datalist>
      <FolderBrowser name="path" />
    </Form>
  );
}
