import "./FilterEditor.css";
import { ListPlus, Plus, X } from "lucide-react";
import type { FilterKind, FilterMatch, MediaFilterInput } from "../api/generated";
import { IconButton } from "../ui/IconButton";
import { FilterCondition } from "./FilterCondition";
import { MAX_DEPTH, MAX_LIMIT, newCondition } from "./filters";

interface FilterEditorProps {
  kind: FilterKind;
  value: MediaFilterInput;
  onChange: (filter: MediaFilterInput) => void;
}

/** Builds a filter. It belongs in a form, which then refuses conditions that lack a value. */
export function FilterEditor({ kind, value, onChange }: FilterEditorProps) {
  return (
    <div className="filter-editor stack">
      <Group kind={kind} value={value} onChange={onChange} depth={1} />
      <label className="filter-line">
        Show at most
        <input
          type="number"
          min={1}
          max={MAX_LIMIT}
          placeholder="All"
          value={value.limit ?? ""}
          onChange={({ target }) => onChange({ ...value, limit: target.valueAsNumber || null })}
        />
      </label>
    </div>
  );
}

interface GroupProps extends FilterEditorProps {
  depth: number;
  onRemove?: () => void;
}

function Group({ kind, value, onChange, depth, onRemove }: GroupProps) {
  const conditions = value.conditions ?? [];
  const groups = value.groups ?? [];
  const change = (part: Partial<MediaFilterInput>) => onChange({ ...value, ...part });
  const addCondition = () => change({ conditions: [...conditions, newCondition("TITLE")] });
  const addGroup = () =>
    change({ groups: [...groups, { match: "ANY", conditions: [newCondition("GENRE")] }] });

  return (
    <fieldset className="filter-group" aria-label={onRemove ? "Group" : "Conditions"}>
      <div className="filter-line">
        <select
          aria-label="Match"
          value={value.match}
          onChange={({ target }) => change({ match: target.value as FilterMatch })}
        >
          <option value="ALL">Match all of these</option>
          <option value="ANY">Match any of these</option>
        </select>
        {onRemove && <IconButton icon={X} label="Remove group" onClick={onRemove} />}
      </div>
      {conditions.map((condition, index) => (
        <FilterCondition
          // biome-ignore lint/suspicious/noArrayIndexKey: a condition has no identity, and its row no state
          key={index}
          kind={kind}
          condition={condition}
          onChange={(changed) => change({ conditions: conditions.with(index, changed) })}
          onRemove={() => change({ conditions: conditions.toSpliced(index, 1) })}
        />
      ))}
      {groups.map((group, index) => (
        <Group
          // biome-ignore lint/suspicious/noArrayIndexKey: as for conditions
          key={index}
          kind={kind}
          value={group}
          depth={depth + 1}
          onChange={(changed) => change({ groups: groups.with(index, changed) })}
          onRemove={() => change({ groups: groups.toSpliced(index, 1) })}
        />
      ))}
      <div className="actions">
        <button type="button" className="button" onClick={addCondition}>
          <Plus />
          Add condition
        </button>
        {depth < MAX_DEPTH && (
          <button type="button" className="button quiet" onClick={addGroup}>
            <ListPlus />
            Add group
          </button>
        )}
      </div>
    </fieldset>
  );
}
