import "@fontsource-variable/inter/wght.css";
import "./styles/tokens.css";
import "./styles/base.css";
import "./styles/controls.css";
import "./styles/layout.css";
import { QueryClientProvider } from "@tanstack/react-query";
import { createRoot } from "react-dom/client";
import { App } from "./App";
import { queryClient } from "./api/queryClient";
import { CrashBoundary } from "./shell/CrashBoundary";
import { rememberScrollPositions } from "./shell/scrollPositions";

rememberScrollPositions();

const root = document.getElementById("root");
if (!root) throw new Error("index.html has no #root element");

createRoot(root).render(
  <QueryClientProvider client={queryClient}>
    <CrashBoundary>
      <App />
    </CrashBoundary>
  </QueryClientProvider>,
);
