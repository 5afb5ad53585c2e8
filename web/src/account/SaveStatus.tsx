import { InlineError } from "../ui/states";

interface SaveStatusProps {
  saving: { isPending: boolean; isSuccess: boolean; error: Error | null };
}

export function SaveStatus({ saving: { isPending, isSuccess, error } }: SaveStatusProps) {
  if (error) return <InlineError error={error} />;
  const atRest = isSuccess ? "Saved." : "Changes are saved as you make them.";
  return <small role="status">{isPending ? "Saving…" : atRest}</small>;
}
