import { X } from "lucide-react";
import type {
  FilterConditionInput,
  FilterField,
  FilterKind,
  FilterOperator,
} from "../api/generated";
import { IconButton } from "../ui/IconButton";
import {
  fieldRules,
  fieldsOf,
  newCondition,
  operatorLabels,
  operatorsOf,
  valueTypeOf,
  withOperator,
} from "./filters";

const MINUTE_MS = 60_000;

interface ValueProps {
  condition: FilterConditionInput;
  onChange: (condition: FilterConditionInput) => void;
}

interface FilterConditionProps extends ValueProps {
  kind: FilterKind;
  onRemove: () => void;
}

export function FilterCondition({ kind, condition, onChange, onRemove }: FilterConditionProps) {
  return (
    <div className="filter-condition">
      <select
        aria-label="Field"
        value={condition.field}
        onChange={({ target }) => onChange(newCondition(target.value as FilterField))}
      >
        {fieldsOf(kind).map((field) => (
          <option key={field} value={field}>
            {fieldRules[field].label}
          </option>
        ))}
      </select>
      <select
        aria-label="Comparison"
        value={condition.operator}
        onChange={({ target }) => onChange(withOperator(condition, target.value as FilterOperator))}
      >
        {operatorsOf(condition.field).map((operator) => (
          <option key={operator} value={operator}>
            {operatorLabels[operator]}
          </option>
        ))}
      </select>
      <Value condition={condition} onChange={onChange} />
      <IconButton icon={X} label="Remove condition" onClick={onRemove} />
    </div>
  );
}

function Value({ condition, onChange }: ValueProps) {
  const type = valueTypeOf(condition);
  const value = condition.value ?? "";
  const set = (text: string) => onChange({ ...condition, value: text });
  switch (type) {
    case undefined:
      return null;
    case "boolean":
      return (
        <select aria-label="Value" value={value} onChange={({ target }) => set(target.value)}>
          <option value="false">no</option>
          <option value="true">yes</option>
        </select>
      );
    case "minutes":
      return (
        <input
          aria-label="Value"
          type="number"
          step="any"
          min={0}
          required
          value={value && Number(value) / MINUTE_MS}
          onChange={({ target }) =>
            set(target.value && String(Math.round(target.valueAsNumber * MINUTE_MS)))
          }
        />
      );
    default:
      return (
        <input
          aria-label="Value"
          type={type}
          required
          value={value}
          onChange={({ target }) => set(target.value)}
        />
      );
  }
}
