import { Trash2 } from "lucide-react";
import { useApiMutation } from "../api/hooks";
import type { Operation } from "../api/request";
import { DialogButton } from "./DialogButton";
import { Form } from "./Form";

interface RemoveButtonProps {
  operation: Operation<unknown, { id: string }>;
  id: string;
  verb: string;
  name: string;
  consequence: string;
}

/** Removes something for good, after asking. */
export function RemoveButton({ operation, id, verb, name, consequence }: RemoveButtonProps) {
  const remove = useApiMutation(operation);
  return (
    <DialogButton icon={Trash2} label={`${verb} ${name}`} iconOnly>
      {() => (
        <Form status={remove} submitLabel={verb} onSubmit={() => remove.mutate({ id })}>
          <p className="muted">{consequence}</p>
        </Form>
      )}
    </DialogButton>
  );
}
