import type { EntryType } from "@sayso/protocol";
import type { ActivityFilter } from "@sayso/protocol/api";
import type { DecisionRow } from "./decisions.ts";

export interface ExportRow {
  index: number;
  body: string;
  leaf: Buffer;
  /** These are `null` unless the entry is a decision or a hold; `editHash` unless it runs an edited call. */
  callHash: string | null;
  call: string | null;
  editHash: string | null;
  editedCall: string | null;
}

export interface DecisionFilter extends Pick<ActivityFilter, "agentId" | "runId" | "tool" | "verdict" | "personId"> {
  /** Those that the reader may see, or `undefined` for all. */
  agentIds: string[] | undefined;
  from?: number;
  /** Not included. */
  to?: number;
  /** A text to find, and the agents and people whose names contain it. */
  search?: { text: string; agentIds: string[]; personIds: string[] };
}

export interface AuditStore {
  /** Finish with it before the next `await`: nothing can be written while it is open. */
  exportRows(from: number, end: number): IterableIterator<ExportRow>;
  /** `undefined` once erased, and `null` if it is larger than that. */
  callTextUpTo(index: number, bytes: number): string | null | undefined;
  /** Newest first, among the log indexes from `low` to `high`. */
  findDecisions(filter: DecisionFilter, range: [number, number], limit: number): DecisionRow[];
  erasureIndexOf(index: number, callHash: string): number | undefined;
  creationIndexOf(agentId: string, after: number): number | undefined;
  /** Outcomes have no index of their own, since they follow their decision closely. */
  outcomeIndexOf(decision: number, range: [number, number]): number | undefined;
  /** The newest entries before `before` that are of these types, or are statements other than approvals. */
  findChanges(types: EntryType[], before: number, limit: number): { index: number; personId?: string }[];
}
