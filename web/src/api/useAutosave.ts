import { useMutation } from "@tanstack/react-query";
import { useId, useState } from "react";
import { refreshReads } from "./queryClient";

/** Shows each change at once and saves them in order. One that fails is taken back. */
export function useAutosave<Value>(saved: Value, save: (value: Value) => Promise<unknown>) {
  const [draft, setDraft] = useState<Value>();
  const saving = useMutation({
    scope: { id: useId() },
    mutationFn: save,
    onSuccess: () => void refreshReads(),
    onError: (_error, failed) => setDraft((latest) => (latest === failed ? undefined : latest)),
  });
  const value = draft ?? saved;

  function change(changes: Partial<Value>) {
    const changed = { ...value, ...changes };
    setDraft(changed);
    saving.mutate(changed);
  }
  return { value, change, saving };
}
