import type { ReactNode } from "react";
import { InlineError } from "./states";

interface FormProps {
  /** The mutation that submitting starts. */
  status: { isPending: boolean; error: Error | null };
  submitLabel: string;
  /** `field` reads an input by name; an unticked checkbox reads as empty. */
  onSubmit: (field: (name: string) => string, form: HTMLFormElement) => void;
  children: ReactNode;
}

export function Form({ status, submitLabel, onSubmit, children }: FormProps) {
  function submit(form: HTMLFormElement) {
    if (status.isPending) return;
    const values = new FormData(form);
    onSubmit((name) => String(values.get(name) ?? ""), form);
  }

  return (
    <form
      className="form"
      onSubmit={(event) => {
        event.preventDefault();
        submit(event.currentTarget);
      }}
    >
      {children}
      <InlineError error={status.error} />
      <button type="submit" className="button primary" aria-busy={status.isPending}>
        {submitLabel}
      </button>
    </form>
  );
}
