import { SaysoError } from "@sayso/protocol";
import type { DecisionRow } from "./decisions.ts";

export interface RunRow {
  index: number;
  id: string;
  agentId: string;
  client: string | null;
  /** The key of its task among the remarks. */
  taskIndex: number | null;
  repository: string | null;
  branch: string | null;
  jobName: string | null;
  jobUrl: string | null;
  startedAt: number;
  /** `null` for a run that is known only from its calls. */
  reportedAt: number | null;
  endedAt: number | null;
  exitCode: number | null;
  stoppedAt: number | null;
  stoppedBy: string | null;
}

export function noSuchRun(): SaysoError {
  return new SaysoError("not_found", "There is no such run.");
}

export interface RunStore {
  find(id: string): RunRow | undefined;
  /** Newest first. */
  list(agentIds: string[] | undefined, before: number | undefined, limit: number): RunRow[];
  insert(run: Pick<RunRow, "id" | "agentId" | "startedAt">): RunRow;
  update(run: RunRow, change: Partial<RunRow>): RunRow;
  /** `index` is a decision's or a hold's. */
  addCall(run: RunRow, index: number): void;
  /** Oldest first. */
  withCall(index: number): RunRow[];
  countCalls(run: RunRow): Partial<Record<DecisionRow["verdict"], number>>;
  lastCallTime(run: RunRow): number | undefined;
  /** Keeps an agent's own words where they can be erased, and gives their key. */
  insertRemark(text: string, time: number): number;
  /** `null` once erased. */
  readRemark(index: number | null): string | null;
}
