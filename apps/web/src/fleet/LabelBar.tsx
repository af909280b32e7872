import type { Agent, LabelDetail } from "@sayso/protocol/api";
import type { ReactNode } from "react";
import { useApi, useSession } from "../api/index.ts";
import { ButtonLink, Card, plural, Visible } from "../ui/index.ts";
import { FreezeLabel } from "./FreezeLabel.tsx";
import { labelPath } from "./names.ts";

function standingOf({ applied, driftedIds }: LabelDetail): string {
  if (!applied) return "No mandate has been signed for this label.";
  const name = `“${applied.mandate.name}”`;
  return driftedIds.length === 0
    ? `${name} is in force for all.`
    : `${plural(driftedIds.length, "has", "have")} drifted from ${name}.`;
}

/** What can be done with all the agents that have a label. */
export function LabelBar({ label, agents }: { label: string; agents: Agent[] }): ReactNode {
  const seesAll = useSession().person.grant.role !== "approver";
  const detail = useApi<LabelDetail>("agents", seesAll ? `/v1${labelPath(label)}` : null).data;
  const actions = (
    <>
      <FreezeLabel label={label} agents={agents} />
      {seesAll && (
        <ButtonLink href={labelPath(label)} size="small">
          Mandate
        </ButtonLink>
      )}
    </>
  );
  return <Card title={label} description={detail && <Visible text={standingOf(detail)} />} actions={actions} />;
}
