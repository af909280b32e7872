import { isoTime } from "@sayso/protocol";
import type { Proposal, ProposalSummary } from "@sayso/protocol/api";
import { actorNamed } from "../../core/access/actors.ts";
import { hasBaseChanged, proposalUrl } from "../../core/authority/proposals.ts";
import type { Core } from "../../core/core.ts";
import { storedObject } from "../../core/stored-calls.ts";
import { isoTimeOrNull } from "../../http/times.ts";
import type { ProposalRow } from "../../stores/proposals.ts";

export function proposalSummary(core: Core, row: Omit<ProposalRow, "document">): ProposalSummary {
  const { id, state, name, label, commitUrl, note, answer } = row;
  return {
    ...{ id, state, name, label, commitUrl, note, answer },
    url: proposalUrl(core, id),
    agentCount: row.bases.length,
    proposedAt: isoTime(row.proposedAt),
    proposedBy: actorNamed(core, row.proposedBy),
    closedAt: isoTimeOrNull(row.closedAt),
    closedBy: row.closedBy === null ? null : actorNamed(core, row.closedBy),
  };
}

export function proposalView(core: Core, id: string): Proposal {
  const row = core.stores.proposals.get(id);
  return {
    ...proposalSummary(core, row),
    mandate: row.document === null ? null : storedObject(row.document),
    agents: row.bases
      .map((base) => ({
        id: base.agentId,
        name: core.stores.agents.get(base.agentId).name,
        baseVersion: base.version,
        baseChanged: row.state === "open" && hasBaseChanged(core, base),
      }))
      .sort((a, b) => a.name.localeCompare(b.name, "en", { numeric: true })),
  };
}
