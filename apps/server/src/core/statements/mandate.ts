import { tidyMandate } from "@sayso/mandate";
import { canonicalJson, type JsonObject, type MandatedAgent, SaysoError, sha256Hex } from "@sayso/protocol";
import type { MandateText } from "../../stores/mandates.ts";
import { forgetAgentState } from "../access/agent-state.ts";
import { requireAdmin } from "../access/rights.ts";
import { closeProposal, requireProposed } from "../authority/proposals.ts";
import type { Core } from "../core.ts";
import { reviewOpenRequests } from "../requests/review.ts";
import type { Planner } from "./plan.ts";

const AGENTS_WAITED_FOR = 10;

export function mandateConflict(): SaysoError {
  return new SaysoError(
    "mandate_conflict",
    "Another version of this mandate was signed in the meantime. Review it first.",
  );
}

function nextVersion({ stores }: Core, agentId: string, baseVersion: number | undefined): MandatedAgent {
  const { name: agentName } = stores.agents.getUnrevoked(agentId);
  const newest = stores.mandates.newest(agentId)?.version ?? 0;
  // After a recovery no version is current, although the count goes on.
  const isBase =
    baseVersion === undefined || baseVersion === newest || (baseVersion === 0 && !stores.mandates.current(agentId));
  if (!isBase) throw mandateConflict();
  return { agentId, agentName, version: newest + 1 };
}

/** The signer waits for the first few agents that have open requests. The others follow behind the answer. */
async function reviewEachAgent(core: Core, agentIds: string[], text: MandateText): Promise<void> {
  const asking = new Set(core.stores.requests.agentsWithOpen());
  const due = agentIds.filter((id) => asking.has(id));
  const review = async (ids: string[]): Promise<void> => {
    for (const id of ids) await reviewOpenRequests(core, id, text);
  };
  await review(due.slice(0, AGENTS_WAITED_FOR));
  review(due.slice(AGENTS_WAITED_FOR)).catch(() => {});
}

export const planMandate: Planner<"mandate"> = (core, person, input, now) => {
  const { agentId = "", agentIds = [agentId], baseVersion, baseVersions, label, proposalId } = input;
  requireAdmin(person.grant);
  const mandate = tidyMandate(input.mandate) as unknown as JsonObject;
  const document = canonicalJson(mandate);
  const proposal =
    proposalId === undefined ? undefined : requireProposed(core, proposalId, document, agentIds, baseVersions);
  const agents = agentIds.map((id) => nextVersion(core, id, baseVersions?.[id] ?? baseVersion));
  const [only, another] = agents;
  return {
    // For one agent it keeps the form that every client reads.
    content: only && !another ? { ...only, mandate } : { agents, mandate },
    carryOut({ index, hash }) {
      const text: MandateText = {
        ...{ index, hash, document, digest: sha256Hex(document), agentCount: agents.length },
        ...{ label: label ?? proposal?.label ?? null, signedAt: now, signedBy: person.id },
      };
      core.stores.mandates.insert(text, agents);
      for (const id of agentIds) forgetAgentState(core, id);
      if (proposal) closeProposal(core, person.id, proposal, "signed");
      return () => reviewEachAgent(core, agentIds, text);
    },
  };
};
