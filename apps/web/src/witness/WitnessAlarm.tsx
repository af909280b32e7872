import { lazy, type ReactNode, Suspense } from "react";

// A script that fails to load must not take the whole page with it. The next visit looks again.
const Witness = lazy(() => import("./Witness.tsx").catch(() => ({ default: (): ReactNode => null })));

/** Draws nothing while the log only grows. Its cryptography loads after the page, so that no approval waits for it. */
export function WitnessAlarm(): ReactNode {
  return (
    <Suspense>
      <Witness />
    </Suspense>
  );
}
