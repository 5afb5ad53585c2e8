import type { PDFDocumentProxy } from "pdfjs-dist";
import { useCallback, useRef } from "react";
import { Loaded } from "../../ui/states";
import type { ReaderProps } from "../reading";
import { useTask } from "../useTask";
import { PagedReader } from "./PagedReader";
import { drawPage, openPdf } from "./pdf";

export function PdfReader(reader: ReaderProps) {
  const fileId = reader.file.id;
  const open = useCallback(
    (signal: AbortSignal) => {
      const loading = openPdf(fileId);
      signal.addEventListener("abort", () => loading.destroy());
      return loading.promise;
    },
    [fileId],
  );
  return (
    <Loaded query={useTask(open)}>
      {(pdf) => (
        <PagedReader {...reader} pageCount={pdf.numPages}>
          {(page) => <PdfPage pdf={pdf} page={page} />}
        </PagedReader>
      )}
    </Loaded>
  );
}

function PdfPage({ pdf, page }: { pdf: PDFDocumentProxy; page: number }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const draw = useCallback(
    async (signal: AbortSignal) => canvas.current && drawPage(pdf, page, canvas.current, signal),
    [pdf, page],
  );
  return (
    <>
      {/* Without a direction of its own, text would be drawn in that of the spread. */}
      <canvas ref={canvas} dir="ltr" role="img" aria-label={`Page ${page + 1}`} />
      <Loaded query={useTask(draw)}>{(text) => <p className="visually-hidden">{text}</p>}</Loaded>
    </>
  );
}
