import { WarningsDocument } from "../api/generated";
import { useApiQuery } from "../api/hooks";
import { InlineError } from "../ui/states";

/** What keeps work from being done until an admin acts. */
export function Warnings() {
  const { data } = useApiQuery(WarningsDocument, {});
  return data?.warnings.map(({ nodeName, message }) => (
    <InlineError key={nodeName + message} error={new Error(`${nodeName}: ${message}`)} />
  ));
}
