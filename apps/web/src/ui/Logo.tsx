import type { ReactNode } from "react";

export function Logo(): ReactNode {
  return (
    <span className="logo">
      <svg viewBox="0 0 32 32" width="28" height="28" aria-hidden="true">
        <path fill="var(--accent)" d="M10 2h12a8 8 0 0 1 8 8v12a8 8 0 0 1-8 8H4a2 2 0 0 1-2-2V10a8 8 0 0 1 8-8Z" />
        <path
          fill="none"
          stroke="var(--on-accent)"
          strokeWidth="3.2"
          strokeLinecap="round"
          strokeLinejoin="round"
          d="m10 16.5 4.2 4.2L22.5 12"
        />
      </svg>
      Sayso
    </span>
  );
}
