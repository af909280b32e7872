// A proposal is a draft that waits for an admin. It changes nothing until it is signed like any other mandate.
import { tidyMandate } from "@sayso/mandate";
import { canonicalJson, LIMITS, randomId, SaysoError, sha256Hex, visibleText } from "@sayso/protocol";
import type { ProposalInput, ProposalState } from "@sayso/protocol/api";
import type { ProposalBase, ProposalRow } from "../../stores/proposals.ts";
import type { Core } from "../core.ts";
import { namedSubject } from "../log/notices.ts";
import { agentsWithLabel } from "./labels.ts";

type Proposed = Omit<ProposalRow, "document">;

export function proposalUrl({ publicUrl }: Core, id: string): string {
  return `${publicUrl}/proposals/${id}`;
}

function baseOf({ stores }: Core, agentId: string): ProposalBase {
  const newest = stores.mandates.newest(agentId);
  return { agentId, version: newest?.version ?? 0, revoked: Boolean(newest?.revokedAt) };
}

export function hasBaseChanged(core: Core, base: ProposalBase): boolean {
  const { version, revoked } = baseOf(core, base.agentId);
  return version !== base.version || revoked !== base.revoked;
}

function agentIdsIn(core: Core, { agents = [], label }: ProposalInput): string[] {
  const { stores } = core;
  const idOf = (name: string): string => {
    const agent = stores.agents.find(name) ?? stores.agents.findByName(name);
    if (agent?.revokedAt !== null) throw new SaysoError("not_found", `There is no agent "${visibleText(name)}".`);
    return agent.id;
  };
  const ids = label ? agentsWithLabel(core, label).map(({ id }) => id) : agents.map(idOf);
  if (ids.length > LIMITS.agentsPerStatement) {
    throw new SaysoError("too_large", `One mandate can be signed for ${LIMITS.agentsPerStatement} agents at most.`);
  }
  return [...new Set(ids)].sort();
}

function requireSomeChange({ stores }: Core, agentIds: string[], document: string): void {
  const digest = sha256Hex(document);
  const alike = stores.agents
    .summaries()
    .filter(({ mandate }) => mandate?.digest === digest && mandate.revokedAt === null);
  const alikeIds = new Set(alike.map(({ id }) => id));
  if (agentIds.every((id) => alikeIds.has(id))) {
    throw new SaysoError("already_in_force", "This mandate is in force already, so there is nothing to sign.");
  }
}

/** From within a write job. A job that proposes the same again gets the same proposal, and the admins hear nothing. */
export function propose(core: Core, by: string, input: ProposalInput): string {
  const { stores, log, events } = core;
  const { label = null, commitUrl = null, note = null } = input;
  const mandate = tidyMandate(input.mandate);
  const document = canonicalJson(mandate);
  const agentIds = agentIdsIn(core, input);
  const bases = agentIds.map((id) => baseOf(core, id));
  const open = stores.proposals.list("open", LIMITS.openProposals);
  const hasSameAgents = (other: Proposed): boolean =>
    other.label === label && (label !== null || String(other.bases.map(({ agentId }) => agentId)) === String(agentIds));
  const earlier = open.find((other) => other.proposedBy === by && hasSameAgents(other));
  const isSameBase = earlier && canonicalJson(earlier.bases) === canonicalJson(bases);
  if (isSameBase && stores.proposals.get(earlier.id).document === document) return earlier.id;
  // A change that was taken back must still replace its proposal.
  if (!earlier) requireSomeChange(core, agentIds, document);
  if (!earlier && open.length >= LIMITS.openProposals) {
    throw new SaysoError(
      "rate_limited",
      `${LIMITS.openProposals} proposals are open. An admin must answer some first.`,
    );
  }

  if (earlier) closeProposal(core, by, earlier, "replaced");
  const [id, now] = [randomId("prp"), core.clock()];
  const { index } = log.append(
    { type: "notice", by, event: "proposal_made", subject: namedSubject(mandate.name, id) },
    now,
  );
  const proposal: ProposalRow = {
    ...{ index, id, name: mandate.name, label, commitUrl, note, bases, document },
    ...{ state: "open", proposedAt: now, proposedBy: by, closedAt: null, closedBy: null, answer: null },
  };
  stores.proposals.insert(proposal);
  if (!earlier) events.announce("proposed", { proposal });
  events.changed("agents");
  return id;
}

export function getOpenProposal({ stores }: Core, id: string): ProposalRow {
  const proposal = stores.proposals.get(id);
  if (proposal.state !== "open") throw new SaysoError("conflict", `This proposal has been ${proposal.state}.`);
  return proposal;
}

/** The proposal, if this is what it proposes. A base that has changed counts only once the signer names its version. */
export function requireProposed(
  core: Core,
  id: string,
  document: string,
  agentIds: string[],
  baseVersions: Record<string, number> = {},
): ProposalRow {
  const proposal = getOpenProposal(core, id);
  const bases = new Map(proposal.bases.map((base) => [base.agentId, base]));
  for (const agentId of agentIds) {
    const base = bases.get(agentId);
    if (!base || proposal.document !== document) throw new SaysoError("conflict", "This is not what was proposed.");
    if (baseVersions[agentId] === undefined && hasBaseChanged(core, base)) {
      throw new SaysoError(
        "mandate_conflict",
        "An agent's mandate has changed since this was proposed. Review it first.",
      );
    }
  }
  return proposal;
}

/** From within a write job. */
export function closeProposal(
  core: Core,
  by: string,
  { id, name }: Proposed,
  state: Exclude<ProposalState, "open">,
  answer: string | null = null,
): void {
  const now = core.clock();
  core.stores.proposals.update(id, {
    state,
    closedAt: now,
    closedBy: by,
    answer,
    ...(state === "replaced" && { document: null }),
  });
  core.log.append({ type: "notice", by, event: `proposal_${state}`, subject: namedSubject(name, id) }, now);
  core.events.changed("agents");
}
