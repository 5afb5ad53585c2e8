import { useId, useState } from "react";
import type { MediaFilterInput, PlaylistInput } from "../api/generated";
import { useViewer } from "../auth/viewer";
import { FilterEditor } from "../catalog/FilterEditor";
import { emptyFilter } from "../catalog/filters";
import { sorts } from "../catalog/sorts";
import { Form } from "../ui/Form";
import { Choice, Field } from "../ui/fields";
import { kindOfPlaylist } from "./playlistKinds";

interface PlaylistFormProps {
  /** Absent for a new one. Its library and type cannot change. */
  existing?: PlaylistInput;
  status: { isPending: boolean; error: Error | null };
  onSubmit: (input: PlaylistInput) => void;
}

export function PlaylistForm({ existing, status, onSubmit }: PlaylistFormProps) {
  const libraries = useViewer().libraries.filter(({ type }) => kindOfPlaylist(type));
  const [libraryId, setLibraryId] = useState(existing?.libraryId);
  const [wantsSmart, setWantsSmart] = useState(existing?.type === "SMART");
  const [filter, setFilter] = useState<MediaFilterInput>(existing?.filter ?? emptyFilter);
  const id = useId();
  const library =
    libraries.find(({ id }) => id === libraryId) ??
    libraries.find(({ type }) => type === "MUSIC") ??
    libraries[0];
  if (!library) return <p className="muted">A playlist needs a library, and there is none yet.</p>;
  const smart = kindOfPlaylist(library.type)?.smart;
  const savedSort = sorts.find(
    ({ sorting, order }) => sorting === existing?.sorting && order === existing.sortingOrder,
  );

  const submit = (field: (name: string) => string) => {
    const common = { name: field("name"), libraryId: library.id };
    if (!smart || !wantsSmart) return onSubmit({ ...common, type: "MANUAL" });
    const sort = sorts.find(({ id }) => id === field("sort"));
    onSubmit({
      ...common,
      type: "SMART",
      filter,
      filterKind: smart.filterKind,
      sorting: sort?.sorting,
      sortingOrder: sort?.order,
    });
  };

  return (
    <Form status={status} submitLabel={existing ? "Save" : "Create"} onSubmit={submit}>
      <Field label="Name" name="name" defaultValue={existing?.name} autoComplete="off" />
      {!existing && (
        <div className="field playlist-fields">
          <label htmlFor={`${id}-library`}>Library</label>
          <select
            id={`${id}-library`}
            value={library.id}
            onChange={({ target }) => {
              setLibraryId(target.value);
              setFilter(emptyFilter);
            }}
          >
            {libraries.map(({ id, name }) => (
              <option key={id} value={id}>
                {name}
              </option>
            ))}
          </select>
        </div>
      )}
      {!existing && smart && (
        <Choice
          label="Smart: fills itself from a filter"
          checked={wantsSmart}
          onChange={({ target }) => setWantsSmart(target.checked)}
        />
      )}
      {smart && wantsSmart && (
        <>
          <FilterEditor kind={smart.filterKind} value={filter} onChange={setFilter} />
          <div className="field playlist-fields">
            <label htmlFor={`${id}-sort`}>Order</label>
            <select id={`${id}-sort`} name="sort" defaultValue={savedSort?.id}>
              {sorts.map(({ id, label }) => (
                <option key={id} value={id}>
                  {label}
                </option>
              ))}
            </select>
          </div>
        </>
      )}
    </Form>
  );
}
