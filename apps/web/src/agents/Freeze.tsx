import { decidesFor } from "@sayso/protocol";
import type { Agent } from "@sayso/protocol/api";
import { Snowflake } from "lucide-react";
import type { ReactNode } from "react";
import { api, isSilence, useAction, useIsAdmin, useSession } from "../api/index.ts";
import { SignButton, SigningNotice, useSigning } from "../signing/index.ts";
import { Button, ErrorNotice, Notice, toast, Visible } from "../ui/index.ts";

interface FreezeButtonProps {
  /** With neither, all agents. */
  whom: { agentId?: string; label?: string };
  done: string;
  children: ReactNode;
}

/** One tap and no passkey, since it only narrows. */
export function FreezeButton({ whom, done, children }: FreezeButtonProps): ReactNode {
  const freeze = useAction(
    () => api.post("/v1/freeze", whom),
    () => toast(done),
  );
  return (
    <>
      <Button size="small" icon={Snowflake} busy={freeze.isPending} onClick={() => freeze.mutate()}>
        {children}
      </Button>
      <ErrorNotice
        error={
          freeze.error &&
          new Error(
            `${isSilence(freeze.error) ? "The freeze is not confirmed." : "Not frozen."} ${freeze.error.message}`,
          )
        }
      />
    </>
  );
}

export function FreezeAll(): ReactNode {
  const { allFrozen } = useSession();
  return (
    useIsAdmin() &&
    !allFrozen && (
      <FreezeButton whom={{}} done="All agents are frozen.">
        Freeze all
      </FreezeButton>
    )
  );
}

export function FreezeAgent({ agent }: { agent: Agent }): ReactNode {
  const { grant } = useSession().person;
  if (agent.frozen || agent.revokedAt || !decidesFor(grant, agent.id)) return null;
  return (
    <FreezeButton whom={{ agentId: agent.id }} done={`${agent.name} is frozen.`}>
      Freeze<span className="sr-only"> {agent.name}</span>
    </FreezeButton>
  );
}

/** Says that one agent, or all of them, is frozen, and offers to lift that with a passkey. */
export function FrozenNotice({ agent }: { agent: Agent | null }): ReactNode {
  const { grant } = useSession().person;
  const mayLift = agent ? decidesFor(grant, agent.id) : grant.role === "admin";
  const signing = useSigning(mayLift ? { type: "unfreeze", agentId: agent?.id ?? null } : null, {
    onSigned: () => toast("The freeze is lifted."),
  });
  const action = mayLift && (
    <SignButton signing={signing} size="small">
      {agent ? "Unfreeze" : "Unfreeze all"}
    </SignButton>
  );
  return (
    <div className="page stack-sm">
      <Notice
        icon={Snowflake}
        title={agent ? <Visible text={`${agent.name} is frozen`} /> : "All agents are frozen"}
        action={action}
      >
        Every call is blocked, approved or not.{!mayLift && " An admin can lift this."}
      </Notice>
      <SigningNotice signing={signing} />
    </div>
  );
}
