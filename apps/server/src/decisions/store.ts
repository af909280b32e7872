import type { Outcome } from "@sayso/protocol";
import { desc, eq } from "drizzle-orm";
import type { Database } from "../storage/database.ts";
import { prepared, prepareInsert } from "../storage/prepared.ts";
import { type DecisionRow, decisions } from "./tables.ts";

export type Decided = Pick<
  DecisionRow,
  "index" | "verdict" | "cause" | "callHash" | "requestId" | "reason" | "outcome"
>;

const queries = prepared((db) => ({
  insert: prepareInsert(db, decisions),
  byNonce: db.$client.prepare<[string, string], Decided>(
    `SELECT idx AS "index", verdict, cause, call_hash AS callHash, request_id AS requestId, reason, outcome
     FROM decisions WHERE agent_id = ? AND nonce = ?`,
  ),
  setOutcome: db.$client.prepare("UPDATE decisions SET outcome = ? WHERE idx = ?"),
}));

export function insertDecision(db: Database, row: DecisionRow): void {
  queries(db).insert(row);
}

export function findDecision(db: Database, agentId: string, nonce: string): Decided | undefined {
  return queries(db).byNonce.get(agentId, nonce);
}

export function setOutcome(db: Database, index: number, outcome: Outcome): void {
  queries(db).setOutcome.run(outcome, index);
}

export function outcomeOf(db: Database, index: number): Outcome | null {
  return (
    db.select({ outcome: decisions.outcome }).from(decisions).where(eq(decisions.index, index)).get()?.outcome ?? null
  );
}

export function newestDecisionTime(db: Database, agentId: string): number | undefined {
  return db
    .select({ time: decisions.time })
    .from(decisions)
    .where(eq(decisions.agentId, agentId))
    .orderBy(desc(decisions.index))
    .limit(1)
    .get()?.time;
}
