import { and, count, desc, eq, getTableColumns, inArray, lt, type SQL, sql } from "drizzle-orm";
import type { SQLiteColumn } from "drizzle-orm/sqlite-core";
import type { RunStore } from "../../stores/runs.ts";
import type { Database } from "../database.ts";
import { decisions } from "../tables/decisions.ts";
import { remarks, runCalls, runs } from "../tables/runs.ts";

/** An erased remark stays as a blob of zeros. */
export const REMARK_KEPT = sql`typeof(${remarks.text}) = 'text'`;

/** Whether the decision or hold with this log index belongs to the run. */
export function isInRun(index: SQLiteColumn, runId: string): SQL {
  return sql`${index} IN (SELECT idx FROM ${runCalls} WHERE run_idx = (SELECT idx FROM ${runs} WHERE id = ${runId}))`;
}

const prepareQueries = (db: Database) => ({
  find: db
    .select()
    .from(runs)
    .where(eq(runs.id, sql.placeholder("id")))
    .prepare(),
  addCall: db.$client.prepare("INSERT OR IGNORE INTO run_calls (run_idx, idx) VALUES (?, ?)"),
  withCall: db
    .select(getTableColumns(runs))
    .from(runCalls)
    .innerJoin(runs, eq(runs.index, runCalls.runIndex))
    .where(eq(runCalls.index, sql.placeholder("index")))
    .orderBy(runs.index)
    .prepare(),
  lastCallTime: db.$client
    .prepare<[number], number>(
      "SELECT time FROM decisions WHERE idx = (SELECT max(idx) FROM run_calls WHERE run_idx = ?)",
    )
    .pluck(),
});

export function runStore(db: Database): RunStore {
  const queries = prepareQueries(db);
  return {
    find(id) {
      return queries.find.get({ id });
    },

    list(agentIds, before, limit) {
      const filter = and(
        agentIds && inArray(runs.agentId, agentIds),
        before === undefined ? undefined : lt(runs.index, before),
      );
      return db.select().from(runs).where(filter).orderBy(desc(runs.index)).limit(limit).all();
    },

    insert(run) {
      return db.insert(runs).values(run).returning().get();
    },

    update(run, change) {
      db.update(runs).set(change).where(eq(runs.index, run.index)).run();
      return { ...run, ...change };
    },

    addCall(run, index) {
      queries.addCall.run(run.index, index);
    },

    withCall(index) {
      return queries.withCall.all({ index });
    },

    countCalls(run) {
      const totals = db
        .select({ verdict: decisions.verdict, total: count() })
        .from(runCalls)
        .crossJoin(decisions)
        .where(and(eq(runCalls.runIndex, run.index), eq(decisions.index, runCalls.index)))
        .groupBy(decisions.verdict)
        .all();
      return Object.fromEntries(totals.map(({ verdict, total }) => [verdict, total]));
    },

    lastCallTime(run) {
      return queries.lastCallTime.get(run.index);
    },

    insertRemark(text, time) {
      return Number(db.insert(remarks).values({ text, time }).run().lastInsertRowid);
    },

    readRemark(index) {
      if (index === null) return null;
      const isWanted = and(eq(remarks.index, index), REMARK_KEPT);
      return db.select().from(remarks).where(isWanted).get()?.text ?? null;
    },
  };
}
