import "./ui/ui.css";
import "./shell/shell.css";
import { QueryClientProvider } from "@tanstack/react-query";
import { createRoot } from "react-dom/client";
import { queryClient } from "./api/index.ts";
import { registerServiceWorker } from "./pwa/register.ts";
import { App } from "./shell/App.tsx";
import { Toasts } from "./ui/index.ts";

registerServiceWorker();

createRoot(document.getElementById("root") as HTMLElement).render(
  <QueryClientProvider client={queryClient}>
    <App />
    <Toasts />
  </QueryClientProvider>,
);
