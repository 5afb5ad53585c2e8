import { defineConfig } from "vite";
import { pdfSupportFiles } from "./pdfSupportFiles.js";

export default defineConfig({
  plugins: [pdfSupportFiles()],
  build: {
    // The Content-Security-Policy allows no fonts or scripts from data: URLs.
    assetsInlineLimit: 0,
    // Only hls.js comes near this, and it loads when a stream needs it.
    chunkSizeWarningLimit: 700,
    rolldownOptions: {
      // "use client" in libraries addresses server rendering, which this page does not use.
      checks: { moduleLevelDirective: false },
    },
  },
});
