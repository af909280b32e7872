import { SaysoError } from "@sayso/protocol";
import { eq, gte } from "drizzle-orm";
import type { Decided, DecisionStore } from "../../stores/decisions.ts";
import type { Database } from "../database.ts";
import { decisions } from "../tables/decisions.ts";
import { prepareInsert } from "./prepare-insert.ts";

const prepareQueries = (db: Database) => ({
  insert: prepareInsert(db, decisions),
  byNonce: db.$client.prepare<[string, string], Decided>(
    `SELECT idx AS "index", verdict, cause, call_hash AS callHash, request_id AS requestId, reason, outcome
     FROM decisions WHERE agent_id = ? AND nonce = ?`,
  ),
  newestIndex: db.$client
    .prepare<[string], number>("SELECT idx FROM decisions WHERE agent_id = ? ORDER BY idx DESC LIMIT 1")
    .pluck(),
  setOutcome: db.$client.prepare("UPDATE decisions SET outcome = ? WHERE idx = ?"),
});

export function decisionStore(db: Database): DecisionStore {
  const queries = prepareQueries(db);
  return {
    insert(row) {
      queries.insert(row);
    },

    findByNonce(agentId, nonce) {
      return queries.byNonce.get(agentId, nonce);
    },

    setOutcome(index, outcome) {
      queries.setOutcome.run(outcome, index);
    },

    outcomeOf(index) {
      return (
        db.select({ outcome: decisions.outcome }).from(decisions).where(eq(decisions.index, index)).get()?.outcome ??
        null
      );
    },

    newestIndex(agentId) {
      return queries.newestIndex.get(agentId);
    },

    from(index, limit) {
      return db.select().from(decisions).where(gte(decisions.index, index)).orderBy(decisions.index).limit(limit).all();
    },

    get(index, agentIds) {
      const row = db.select().from(decisions).where(eq(decisions.index, index)).get();
      if (row && (agentIds?.includes(row.agentId) ?? true)) return row;
      throw new SaysoError("not_found", "There is no such decision.");
    },
  };
}
