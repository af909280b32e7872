import type { ProposalState } from "@sayso/protocol/api";

/** An agent's newest mandate when the proposal was made. */
export interface ProposalBase {
  agentId: string;
  version: number;
  revoked: boolean;
}

export interface ProposalRow {
  /** The log index of its notice. */
  index: number;
  id: string;
  state: ProposalState;
  name: string;
  label: string | null;
  commitUrl: string | null;
  note: string | null;
  proposedAt: number;
  /** A service token or a person. */
  proposedBy: string;
  closedAt: number | null;
  closedBy: string | null;
  answer: string | null;
  /** In the order of the agents' ids. */
  bases: ProposalBase[];
  /** Canonical JSON. It is dropped once the proposal is replaced. */
  document: string | null;
}

export interface ProposalStore {
  get(id: string): ProposalRow;
  /** Newest first, below the index `before`. */
  list(state: ProposalState | undefined, limit: number, before?: number): Omit<ProposalRow, "document">[];
  insert(proposal: ProposalRow): void;
  update(id: string, change: Partial<ProposalRow>): void;
}
