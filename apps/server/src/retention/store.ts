import { and, between, desc, eq, lt, notInArray, type SQL, sql } from "drizzle-orm";
import { type DecisionRow, decisions } from "../decisions/tables.ts";
import { NOT_ERASED } from "../log/store.ts";
import { calls } from "../log/tables.ts";
import { requests } from "../requests/tables.ts";
import type { Database } from "../storage/database.ts";
import { retention } from "./tables.ts";

/** A decision or hold that still has its call. */
export type Erasable = Pick<DecisionRow, "index" | "verdict" | "cause" | "requestId"> & { bytes: number };

const OPEN_STATES = ["pending", "approved"] as const;

export function readKeepDays(db: Database): number | null {
  return db.select().from(retention).get()?.keepDays ?? null;
}

export function saveKeepDays(db: Database, keepDays: number | null): void {
  db.delete(retention).run();
  if (keepDays !== null) db.insert(retention).values({ id: 1, keepDays }).run();
}

/** Leaves out open requests, whose calls people have yet to read or agents to run. */
function erasable(db: Database, condition: SQL | undefined, limit: number): Erasable[] {
  const { index, verdict, cause, requestId } = decisions;
  const isClosed = sql`NOT EXISTS (SELECT 1 FROM ${requests} WHERE requests.idx = calls.idx AND requests.state IN ${OPEN_STATES})`;
  return db
    .select({ index, verdict, cause, requestId, bytes: sql<number>`octet_length(${calls.text})` })
    .from(calls)
    .crossJoin(decisions)
    .where(and(eq(index, calls.index), condition, sql.raw(NOT_ERASED), isClosed))
    .orderBy(calls.index)
    .limit(limit)
    .all();
}

export function erasableBefore(db: Database, time: number, from: number, limit: number): Erasable[] {
  const { index } = decisions;
  const newest = db
    .select({ index })
    .from(decisions)
    .where(lt(decisions.time, time))
    .orderBy(desc(decisions.time), desc(index))
    .limit(1)
    .get();
  return newest ? erasable(db, and(between(calls.index, from, newest.index), lt(decisions.time, time)), limit) : [];
}

export function erasableWithHash(db: Database, tool: string, callHash: string): Erasable[] {
  const same = sql`SELECT idx FROM ${decisions} WHERE tool = ${tool} AND call_hash = ${callHash}`;
  return erasable(db, sql`${calls.index} IN (${same})`, Number.MAX_SAFE_INTEGER);
}

/** Where approvers wrote this call as their edit of a request that has since closed. */
export function editIndexesWithHash(db: Database, callHash: string): number[] {
  const isSame = and(eq(requests.editHash, callHash), notInArray(requests.state, [...OPEN_STATES]));
  return db
    .select({ index: requests.editIndex })
    .from(requests)
    .where(isSame)
    .all()
    .flatMap(({ index }) => index ?? []);
}

export function isAwaited(db: Database, callHash: string): boolean {
  const isSame = sql`${requests.state} IN ${OPEN_STATES} AND ${callHash} IN (${requests.callHash}, ${requests.editHash})`;
  return db.select({ id: requests.id }).from(requests).where(isSame).get() !== undefined;
}
