// The legacy build is the one for browsers that are more than a few months old.
import {
  GlobalWorkerOptions,
  getDocument,
  type PDFDocumentProxy,
  version,
} from "pdfjs-dist/legacy/build/pdf.mjs";
import workerUrl from "pdfjs-dist/legacy/build/pdf.worker.min.mjs?url";

GlobalWorkerOptions.workerSrc = workerUrl;

/** Where vite.config.ts puts the files that pdf.js fetches by name. */
const SUPPORT_FILES = `/assets/pdfjs-${version}/`;
const MIN_WIDTH = 1200;
const MAX_PIXELS = 8e6;

/** Fetches only the ranges that the pages in view need. */
export function openPdf(fileId: string) {
  return getDocument({
    url: `/api/comic/${fileId}/file`,
    disableStream: true,
    disableAutoFetch: true,
    // The Content-Security-Policy allows neither.
    isEvalSupported: false,
    useWasm: false,
    cMapUrl: `${SUPPORT_FILES}cmaps/`,
    wasmUrl: `${SUPPORT_FILES}wasm/`,
  });
}

/** Draws wide enough for the whole window, and returns the page's text. */
export async function drawPage(
  pdf: PDFDocumentProxy,
  index: number,
  canvas: HTMLCanvasElement,
  signal: AbortSignal,
): Promise<string> {
  const page = await pdf.getPage(index + 1);
  signal.throwIfAborted();
  const { width, height } = page.getViewport({ scale: 1 });
  const sharp = Math.max(MIN_WIDTH, innerWidth * devicePixelRatio) / width;
  const scale = Math.min(sharp, Math.sqrt(MAX_PIXELS / (width * height)));
  const viewport = page.getViewport({ scale });
  canvas.width = viewport.width;
  canvas.height = viewport.height;
  const drawing = page.render({ canvas, viewport });
  signal.addEventListener("abort", () => drawing.cancel());
  await drawing.promise.finally(() => page.cleanup());
  const { items } = await page.getTextContent();
  return items.map((item) => ("str" in item ? item.str + (item.hasEOL ? "\n" : "") : "")).join("");
}
