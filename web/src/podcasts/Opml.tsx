import { useMutation } from "@tanstack/react-query";
import { Download, Upload } from "lucide-react";
import { useRef } from "react";
import { ExportOpmlDocument, ImportOpmlDocument } from "../api/generated";
import { useApiMutation } from "../api/hooks";
import { request } from "../api/request";
import { formatCount } from "../format";
import { Section } from "../ui/Section";
import { InlineError } from "../ui/states";

async function saveOpml() {
  const { exportOpml } = await request(ExportOpmlDocument, {});
  const link = document.createElement("a");
  link.href = `data:text/x-opml;charset=utf-8,${encodeURIComponent(exportOpml)}`;
  link.download = "podcasts.opml";
  link.click();
}

export function Opml() {
  const picker = useRef<HTMLInputElement>(null);
  const importing = useApiMutation(ImportOpmlDocument);
  const exporting = useMutation({ mutationFn: saveOpml });
  const outcome = importing.data?.importOpml;

  async function importFrom(input: HTMLInputElement) {
    const opml = await input.files?.[0]?.text();
    input.value = "";
    if (opml !== undefined) importing.mutate({ opml });
  }

  return (
    <Section
      title="Move from or to another app"
      description="An export holds the whole addresses of paid feeds, so keep it private."
      className="card"
    >
      <div className="actions">
        <input ref={picker} type="file" hidden onChange={({ target }) => importFrom(target)} />
        <button
          type="button"
          className="button"
          aria-busy={importing.isPending}
          onClick={() => picker.current?.click()}
        >
          <Upload />
          Import OPML
        </button>
        <button type="button" className="button" onClick={() => exporting.mutate()}>
          <Download />
          Export OPML
        </button>
      </div>
      <InlineError error={importing.error ?? exporting.error} />
      {outcome && (
        <div role="status">
          Added {formatCount(outcome.added, "podcast")}; {outcome.alreadySubscribed} already
          subscribed.
          {[...new Set(outcome.problems)].map((problem) => (
            <small key={problem}>{problem}</small>
          ))}
        </div>
      )}
    </Section>
  );
}
