import type { Cause, Outcome } from "@sayso/protocol";

/** One row for each decision entry and each hold entry. Its call is in `calls` under the same index. */
export interface DecisionRow {
  index: number;
  agentId: string;
  time: number;
  server: string;
  tool: string;
  verdict: "allow" | "deny" | "hold";
  /** `null` for a hold, like `nonce`. */
  cause: Cause | null;
  callHash: string;
  nonce: string | null;
  requestId: string | null;
  reason: string;
  outcome: Outcome | null;
}

export type Decided = Pick<
  DecisionRow,
  "index" | "verdict" | "cause" | "callHash" | "requestId" | "reason" | "outcome"
>;

export interface DecisionStore {
  insert(row: DecisionRow): void;
  findByNonce(agentId: string, nonce: string): Decided | undefined;
  setOutcome(index: number, outcome: Outcome): void;
  outcomeOf(index: number): Outcome | null;
  newestIndex(agentId: string): number | undefined;
  /** Oldest first, from this log index on. */
  from(index: number, limit: number): DecisionRow[];
  get(index: number, agentIds: string[] | undefined): DecisionRow;
}
