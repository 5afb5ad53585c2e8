import { useState } from "react";
import { Failure, Loading } from "../../ui/states";
import type { ReaderProps } from "../reading";
import { PagedReader } from "./PagedReader";

export function ComicReader(reader: ReaderProps) {
  const { id, pageCount } = reader.file;
  return (
    <PagedReader {...reader} pageCount={pageCount || 1}>
      {(page) => <ComicPage fileId={id} page={page} />}
    </PagedReader>
  );
}

function ComicPage({ fileId, page }: { fileId: string; page: number }) {
  const [state, setState] = useState<"loading" | "shown" | "failed">("loading");
  if (state === "failed") {
    const message = `Page ${page + 1} is damaged, or the server cannot be reached.`;
    return <Failure message={message} onRetry={() => setState("loading")} />;
  }
  return (
    <>
      <img
        src={`/api/comic/${fileId}/page/${page}`}
        alt={`Page ${page + 1}`}
        draggable={false}
        onLoad={() => setState("shown")}
        onError={() => setState("failed")}
      />
      {state === "loading" && <Loading />}
    </>
  );
}
