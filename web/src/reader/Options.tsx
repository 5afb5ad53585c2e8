import { useId } from "react";

interface OptionsProps<Value extends string> {
  legend: string;
  values: readonly Value[];
  labels: Record<Value, string>;
  value: Value;
  onChange: (value: Value) => void;
}

/** A few choices side by side, of which one holds. */
export function Options<Value extends string>(props: OptionsProps<Value>) {
  const name = useId();
  return (
    <fieldset>
      <legend>{props.legend}</legend>
      <div className="reader-options">
        {props.values.map((value) => (
          <label key={value}>
            <input
              type="radio"
              name={name}
              checked={value === props.value}
              onChange={() => props.onChange(value)}
            />
            {props.labels[value]}
          </label>
        ))}
      </div>
    </fieldset>
  );
}
