import { readdirSync, readFileSync } from "node:fs";

const ROOT = new URL("node_modules/pdfjs-dist/", import.meta.url);

/**
 * A Vite plugin for the files that pdf.js fetches by name, and so cannot have a hash in it: the
 * character maps for East Asian text, and the picture decoders that need no WebAssembly.
 */
export function pdfSupportFiles() {
  const read = (path) => readFileSync(new URL(path, ROOT));
  const list = (folder) => readdirSync(new URL(folder, ROOT)).map((name) => `${folder}/${name}`);
  return {
    name: "pdf-support-files",
    generateBundle() {
      const { version } = JSON.parse(read("package.json"));
      for (const path of [...list("cmaps"), ...list("wasm")]) {
        if (path.endsWith(".wasm")) continue;
        const fileName = `assets/pdfjs-${version}/${path}`;
        this.emitFile({ type: "asset", fileName, source: read(path) });
      }
    },
  };
}
