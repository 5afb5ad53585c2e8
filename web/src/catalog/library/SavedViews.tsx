import { Save } from "lucide-react";
import { Link, useLocation } from "wouter";
import {
  CreateSavedViewDocument,
  DeleteSavedViewDocument,
  type FilterKind,
  type KeptViewFragment,
  type SavedViewInput,
  SavedViewsDocument,
  UpdateSavedViewDocument,
} from "../../api/generated";
import { useApiMutation, useApiQuery } from "../../api/hooks";
import { DialogButton } from "../../ui/DialogButton";
import { Form } from "../../ui/Form";
import { Choice, Field } from "../../ui/fields";
import { RemoveButton } from "../../ui/RemoveButton";
import { InlineError } from "../../ui/states";
import { storedSort } from "../sorts";
import { type View, viewPath } from "../views";

/** Links to the user's saved views of a list, and the means to save the present one. */
export function SavedViews({ view, kind }: { view: View; kind: FilterKind }) {
  const { library, listing, filter, sort } = view;
  const { data, error } = useApiQuery(SavedViewsDocument, { libraryId: library.id, kind });
  const all = data?.savedViews ?? [];
  const open = all.find(({ id }) => id === view.savedId);
  if (all.length === 0 && !filter) return <InlineError error={error} />;

  const pathOf = (saved: KeptViewFragment) =>
    viewPath({
      library,
      listing,
      sort: storedSort(listing, saved),
      filter: saved.filter,
      savedId: saved.id,
    });
  const content = filter &&
    "sorting" in sort && {
      kind,
      filter,
      libraryId: library.id,
      sorting: sort.sorting,
      sortingOrder: sort.order,
    };

  return (
    <div className="actions">
      {all.length > 0 && (
        <nav className="tabs saved-views" aria-label="Saved views">
          {all.map((saved) => (
            <Link key={saved.id} href={pathOf(saved)} aria-current={saved === open}>
              {saved.name}
            </Link>
          ))}
        </nav>
      )}
      {content && (
        <DialogButton icon={Save} label="Save view">
          {(close) => <SaveForm view={view} content={content} open={open} onDone={close} />}
        </DialogButton>
      )}
      {open && (
        <RemoveButton
          operation={DeleteSavedViewDocument}
          id={open.id}
          verb="Delete"
          name={open.name}
          consequence="Only the view is deleted, and nothing that it shows."
        />
      )}
    </div>
  );
}

interface SaveFormProps {
  view: View;
  content: Omit<SavedViewInput, "name">;
  open: KeptViewFragment | undefined;
  onDone: () => void;
}

function SaveForm({ view, content, open, onDone }: SaveFormProps) {
  const [, navigate] = useLocation();
  function show({ saved }: { saved: { id: string } }) {
    navigate(viewPath({ ...view, savedId: saved.id }), { replace: true });
    onDone();
  }
  const create = useApiMutation(CreateSavedViewDocument, show);
  const update = useApiMutation(UpdateSavedViewDocument, show);

  function save(field: (name: string) => string) {
    const input = { ...content, name: field("name") };
    if (open && !field("asNew"))
      update.mutate({ id: open.id, input: { ...input, libraryId: open.libraryId } });
    else create.mutate({ input });
  }

  return (
    <Form
      status={update.submittedAt > create.submittedAt ? update : create}
      submitLabel="Save"
      onSubmit={save}
    >
      <Field label="Name" name="name" defaultValue={open?.name} />
      {open && <Choice label="Save as a new view" name="asNew" />}
    </Form>
  );
}
