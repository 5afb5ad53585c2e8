import { defineConfig, type Plugin } from "vite";
import { pdfSupportFiles } from "./pdfSupportFiles.js";

/** assjs adds a style element, which the Content-Security-Policy forbids. It allows this way. */
const adoptAssStyles: Plugin = {
  name: "adopt-assjs-styles",
  transform: {
    filter: { id: /assjs\/dist\/ass\.js$/ },
    handler(code) {
      const call = "addGlobalStyle(container);";
      if (!code.includes(call)) this.error("assjs no longer adds its styles in the expected way.");
      return `${code.replace(call, "")}
        const adoptedStyles = new CSSStyleSheet();
        adoptedStyles.replaceSync(GLOBAL_CSS);
        document.adoptedStyleSheets.push(adoptedStyles);`;
    },
  },
};

export default defineConfig({
  plugins: [adoptAssStyles, pdfSupportFiles()],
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
