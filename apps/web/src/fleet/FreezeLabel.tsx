import { decidesFor } from "@sayso/protocol";
import type { Agent } from "@sayso/protocol/api";
import type { ReactNode } from "react";
import { FreezeButton } from "../agents/Freeze.tsx";
import { useIsAdmin, useSession } from "../api/index.ts";
import { SignButton, SigningNotice, useSigning } from "../signing/index.ts";
import { plural, toast } from "../ui/index.ts";
import { idsOf } from "./names.ts";

/** Freezes every agent with a label, and lifts their freezes with one signature. */
export function FreezeLabel({ label, agents }: { label: string; agents: Agent[] }): ReactNode {
  const { grant } = useSession().person;
  const frozen = agents.filter(({ id, frozen }) => frozen && decidesFor(grant, id));
  const signing = useSigning(frozen.length > 0 ? { type: "unfreeze", agentIds: idsOf(frozen) } : null, {
    onSigned: () => toast("The freezes are lifted."),
  });
  return (
    <>
      {useIsAdmin() && frozen.length < agents.length && (
        <FreezeButton whom={{ label }} done={`Every agent with the label ${label} is frozen.`}>
          Freeze {plural(agents.length - frozen.length, "agent")}
        </FreezeButton>
      )}
      {frozen.length > 0 && (
        <SignButton signing={signing} size="small">
          Unfreeze {plural(frozen.length, "agent")}
        </SignButton>
      )}
      <SigningNotice signing={signing} />
    </>
  );
}
