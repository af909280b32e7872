import { languageOf, type Mandate } from "@sayso/mandate";
import { hasExpired } from "@sayso/mandate/explain";
import { clientInstallLine, languageNeeded } from "@sayso/protocol";
import type { Agent } from "@sayso/protocol/api";
import type { ReactNode } from "react";
import { CopyBlock, Notice, plural, Visible } from "../ui/index.ts";
import { AllNames } from "./AllNames.tsx";
import { namesOf } from "./names.ts";
import { TokenMade } from "./TokenMade.tsx";

/** What signing for these agents would do that the rules themselves do not show. */
export function FleetWarnings({ agents, mandate }: { agents: Agent[]; mandate: Mandate }): ReactNode {
  const needed = languageNeeded(languageOf(mandate), agents.length);
  const outdated = agents.filter(({ languages }) => languages?.includes(needed) === false);
  const revoked = agents.filter((agent) => agent.mandate?.revoked);
  return (
    <>
      {outdated.length > 0 && (
        <Notice tone="danger" title={`The client of ${plural(outdated.length, "agent")} is too old to read this`}>
          <div className="stack-sm">
            <p>
              Under this mandate, an older proxy, hook or library blocks every call of{" "}
              <Visible text={namesOf(outdated)} /> until it is upgraded. Run this there first:
            </p>
            <CopyBlock text={clientInstallLine(location.origin)} label="Upgrade the client" />
            <AllNames of={outdated} />
          </div>
        </Notice>
      )}
      <TokenMade agents={agents} />
      {revoked.length > 0 && (
        <Notice tone="warn" title={`This replaces the revoked mandate of ${plural(revoked.length, "agent")}`}>
          <Visible text={namesOf(revoked)} /> can act again once you sign.
        </Notice>
      )}
      {hasExpired(mandate, Date.now()) && (
        <Notice tone="warn" title="This mandate has already ended">
          It is past its end date, so it will allow nothing.
        </Notice>
      )}
    </>
  );
}
