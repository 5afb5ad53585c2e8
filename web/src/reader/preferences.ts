import { useState } from "react";

/** One of `choices`, remembered on this device, as what suits a phone does not suit a desk. */
export function usePreference<Choice extends string | number>(
  name: string,
  choices: readonly Choice[],
  standard: Choice,
): [Choice, (choice: Choice) => void] {
  const key = `playhouse.reader.${name}`;
  const [choice, setChoice] = useState(
    () => choices.find((one) => String(one) === localStorage.getItem(key)) ?? standard,
  );
  function choose(next: Choice) {
    localStorage.setItem(key, String(next));
    setChoice(next);
  }
  return [choice, choose];
}
