import { useMutation } from "@tanstack/react-query";
import { Funnel, FunnelX } from "lucide-react";
import { useState } from "react";
import { Link, useLocation } from "wouter";
import type { FilterKind } from "../../api/generated";
import { DialogButton } from "../../ui/DialogButton";
import { Form } from "../../ui/Form";
import { viewSource } from "../cardSources";
import { FilterEditor } from "../FilterEditor";
import { countConditions, emptyFilter, newCondition } from "../filters";
import { type View, viewPath, withFilter } from "../views";

interface FilterProps {
  view: View;
  kind: FilterKind;
}

export function FilterButton({ view, kind }: FilterProps) {
  const count = view.filter ? countConditions(view.filter) : 0;
  return (
    <>
      <DialogButton icon={Funnel} label={count > 0 ? `Filter (${count})` : "Filter"}>
        {(close) => <FilterForm view={view} kind={kind} onDone={close} />}
      </DialogButton>
      {view.filter && (
        <Link
          className="icon-button"
          href={viewPath(withFilter(view, undefined))}
          aria-label="Clear filter"
          title="Clear filter"
        >
          <FunnelX />
        </Link>
      )}
    </>
  );
}

function FilterForm({ view, kind, onDone }: FilterProps & { onDone: () => void }) {
  const [, navigate] = useLocation();
  const [draft, setDraft] = useState(
    view.filter ?? { ...emptyFilter, conditions: [newCondition("TITLE")] },
  );
  const next = withFilter(view, countConditions(draft) > 0 || draft.limit ? draft : undefined);
  // Trying it first shows what the server refuses here, where it can be put right.
  const apply = useMutation({
    mutationFn: () => viewSource(next).read(0, 1),
    onSuccess: () => {
      navigate(viewPath(next));
      onDone();
    },
  });
  return (
    <Form status={apply} submitLabel="Apply" onSubmit={() => apply.mutate()}>
      <FilterEditor kind={kind} value={draft} onChange={setDraft} />
    </Form>
  );
}
