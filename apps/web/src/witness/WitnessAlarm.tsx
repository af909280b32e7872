import { lazy, type ReactNode, Suspense } from "react";

const Witness = lazy(() => import("./Witness.tsx"));

/** Draws nothing while the log only grows. Its cryptography loads after the page, so that no approval waits for it. */
export function WitnessAlarm(): ReactNode {
  return (
    <Suspense>
      <Witness />
    </Suspense>
  );
}
