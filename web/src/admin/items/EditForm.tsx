import "./items.css";
import { Undo2 } from "lucide-react";
import { type ComponentProps, useId, useState } from "react";
import { EditMetadataDocument } from "../../api/generated";
import { useApiMutation, useApiQuery } from "../../api/hooks";
import type { ActionableItem } from "../../catalog/ItemActions";
import { Form } from "../../ui/Form";
import { Field } from "../../ui/fields";
import { Loaded, NotFound } from "../../ui/states";
import { changesIn, type FieldName, type Texts, textsOf, withoutEdits } from "./edits";
import type { CorrectableKind } from "./itemKinds";

interface EditFormProps {
  kind: CorrectableKind;
  item: ActionableItem;
  onDone: () => void;
}

export function EditForm({ kind, item: { id, name }, onDone }: EditFormProps) {
  // What an earlier opening read may be from before its edit.
  const current = useApiQuery(kind.read, { id }, { gcTime: 0 });
  return (
    <Loaded query={current}>
      {({ item }) =>
        item ? (
          <EditFields id={id} fields={kind.fields} texts={textsOf(name, item)} onDone={onDone} />
        ) : (
          <NotFound what="item" />
        )
      }
    </Loaded>
  );
}

interface EditFieldsProps {
  id: string;
  fields: FieldName[];
  texts: Texts;
  onDone: () => void;
}

function EditFields({ id, fields, texts, onDone }: EditFieldsProps) {
  // Held at what the form began with: what a provider brings meanwhile is no change by the admin.
  const [before] = useState(texts);
  const edit = useApiMutation(EditMetadataDocument, onDone);
  const descriptionId = useId();
  const field = (name: FieldName, props: ComponentProps<typeof Field>) =>
    fields.includes(name) && (
      <Field name={name} defaultValue={before[name]} required={false} {...props} />
    );

  return (
    <Form
      status={edit}
      submitLabel="Save"
      onSubmit={(typed) => edit.mutate({ id, input: changesIn(fields, before, typed) })}
    >
      <p className="muted">
        No scan or provider undoes an edit. Empty a field to take its edit back.
      </p>
      {field("title", { label: "Title" })}
      {fields.includes("released") && (
        <div className="field-pair">
          {field("year", { label: "Year", type: "number", min: 1, max: 9999 })}
          {field("released", { label: "Released", type: "date" })}
        </div>
      )}
      {field("genres", { label: "Genres", hint: "With commas between them." })}
      <div className="field">
        <label htmlFor={descriptionId}>Description</label>
        <textarea
          id={descriptionId}
          className="description-input"
          name="description"
          rows={4}
          defaultValue={before.description}
        />
      </div>
      <button
        type="button"
        className="button"
        onClick={() => edit.mutate({ id, input: withoutEdits(fields) })}
      >
        <Undo2 />
        Take back all edits
      </button>
    </Form>
  );
}
