import type { VerdictCounts } from "@sayso/protocol/api";

/** A call as the mandate first met it. The decision that follows a hold is not another call. */
export interface PastCall {
  index: number;
  time: number;
  verdict: "allow" | "deny" | "hold";
  /** A person denied it, answered in its place, or changed its arguments. */
  refused: 0 | 1;
  /** As many people approved it as were needed. */
  approved: 0 | 1;
  server: string;
  tool: string;
}

export interface PastQuestion {
  index: number;
  agentId: string;
  server: string;
  tool: string;
  /** A JSON list of rule ids. */
  rules: string;
  answer: "approved" | "edited" | "denied" | "missed" | "none";
  /** Milliseconds until a person first answered. */
  waited: number | null;
}

export interface QuarterTally extends VerdictCounts {
  agentId: string;
  quarter: number;
}

/** The log indexes from a moment until now. `last` is below `first` where nothing was decided. */
export interface Stretch {
  first: number;
  last: number;
}

export const QUARTER_HOUR_MS = 15 * 60_000;

export interface InsightStore {
  stretchSince(time: number): Stretch;
  /** Oldest first, a page at a time. */
  pastCalls(agentId: string, stretch: Stretch): Generator<PastCall | undefined>;
  /** Of all agents, newest first, a page at a time. */
  pastQuestions(stretch: Stretch): Generator<PastQuestion>;
  /** Counts the next few decisions of a stretch, and says where it stopped. */
  tallyFrom(stretch: Stretch): { tallies: QuarterTally[]; next: number };
}
