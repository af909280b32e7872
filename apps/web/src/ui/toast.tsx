import type { ReactNode } from "react";
import { createStore } from "./store.ts";

const message = createStore<string | null>(null);
let timer: ReturnType<typeof setTimeout> | undefined;

/** Confirms something in passing. An error belongs in an `ErrorNotice`, where it stays. */
export function toast(text: string): void {
  message.set(text);
  clearTimeout(timer);
  timer = setTimeout(() => message.set(null), 4000);
}

export function Toasts(): ReactNode {
  const text = message.use();
  return (
    <div className="toasts" aria-live="polite">
      {text && <p className="toast">{text}</p>}
    </div>
  );
}
