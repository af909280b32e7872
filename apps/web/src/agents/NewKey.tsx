import type { ReactNode } from "react";
import { CopyBlock } from "../ui/index.ts";

export function NewKey({ agentKey }: { agentKey: string }): ReactNode {
  return (
    <div className="stack-sm">
      <CopyBlock label="Agent key" text={agentKey} />
      <p className="muted small">
        <strong>It is shown only this once.</strong> Whoever has it can act as this agent, within its mandate. It cannot
        approve anything.
      </p>
    </div>
  );
}
