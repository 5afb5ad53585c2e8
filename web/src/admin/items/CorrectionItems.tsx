import { Pencil, ScanSearch, WandSparkles } from "lucide-react";
import { useApiMutation } from "../../api/hooks";
import type { Operation } from "../../api/request";
import type { ActionableItem, ItemKind } from "../../catalog/ItemActions";
import { expectScan } from "../../shell/useScanning";
import { DialogButton } from "../../ui/DialogButton";
import { Form } from "../../ui/Form";
import { EditForm } from "./EditForm";
import { FixMatchForm } from "./FixMatchForm";
import { correctableKind } from "./itemKinds";

export function CorrectionItems({ kind, item }: { kind: ItemKind; item: ActionableItem }) {
  const correctable = correctableKind(kind);
  if (!correctable) return null;
  const { matchedPage, analyse } = correctable;
  return (
    <>
      {matchedPage && (
        <DialogButton icon={WandSparkles} label="Fix match" inMenu>
          {(close) => <FixMatchForm item={item} onDone={close} />}
        </DialogButton>
      )}
      <DialogButton icon={Pencil} label="Edit" inMenu>
        {(close) => <EditForm kind={correctable} item={item} onDone={close} />}
      </DialogButton>
      {analyse && (
        <DialogButton icon={ScanSearch} label="Analyse again" inMenu>
          {(close) => <AnalyseForm operation={analyse} item={item} onDone={close} />}
        </DialogButton>
      )}
    </>
  );
}

interface AnalyseFormProps {
  operation: Operation<unknown, { id: string }>;
  item: ActionableItem;
  onDone: () => void;
}

function AnalyseForm({ operation, item: { id, name }, onDone }: AnalyseFormProps) {
  const analyse = useApiMutation(operation, () => {
    expectScan();
    onDone();
  });
  return (
    <Form status={analyse} submitLabel="Analyse" onSubmit={() => analyse.mutate({ id })}>
      <p className="muted">
        This reads the files of {name} again, and asks its provider again. Edits and a match that an
        admin picked are kept.
      </p>
    </Form>
  );
}
