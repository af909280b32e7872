import { and, between, desc, eq, inArray, lt, not, notInArray, type SQL, sql } from "drizzle-orm";
import type { Erasable, RetentionStore } from "../../stores/retention.ts";
import type { Database } from "../database.ts";
import { decisions } from "../tables/decisions.ts";
import { calls } from "../tables/log.ts";
import { requests } from "../tables/requests.ts";
import { retention } from "../tables/retention.ts";
import { remarks, runs } from "../tables/runs.ts";
import { NOT_ERASED } from "./log.ts";
import { REMARK_KEPT } from "./runs.ts";

const OPEN_STATES = ["pending", "approved"] as const;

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

// Deleting a row makes SQLite move its neighbours between pages, and even with secure_delete it leaves old copies of
// them in the pages' unused space, where erasing those neighbours later would not reach. So a call is overwritten where
// it lies, and its row is deleted only once it is far from any call that is still kept.

/** More rows than fit in the three pages that one deletion can rearrange. */
const MARGIN_ROWS = 300;

const prepareQueries = ({ $client: sqlite }: Database) => ({
  blank: sqlite.prepare(`UPDATE calls SET text = zeroblob(octet_length(text)) WHERE idx = ? AND ${NOT_ERASED}`),
  oldest: sqlite.prepare<[number], { index: number; bytes: number; kept: 0 | 1 }>(
    `SELECT idx AS "index", octet_length(text) AS bytes, ${NOT_ERASED} AS kept FROM calls ORDER BY idx LIMIT ?`,
  ),
  deleteThrough: sqlite.prepare("DELETE FROM calls WHERE idx <= ?"),
});

function blankRemarks(db: Database, condition: SQL): number {
  const zeros = sql`zeroblob(octet_length(${remarks.text}))`;
  return db.update(remarks).set({ text: zeros }).where(and(condition, REMARK_KEPT)).run().changes;
}

export function retentionStore(db: Database): RetentionStore {
  const queries = prepareQueries(db);
  return {
    readKeepDays() {
      return db.select().from(retention).get()?.keepDays ?? null;
    },

    saveKeepDays(keepDays) {
      db.delete(retention).run();
      if (keepDays !== null) db.insert(retention).values({ id: 1, keepDays }).run();
    },

    erasableBefore(time, from, limit) {
      const { index } = decisions;
      const newest = db
        .select({ index })
        .from(decisions)
        .where(lt(decisions.time, time))
        .orderBy(desc(decisions.time), desc(index))
        .limit(1)
        .get();
      return newest ? erasable(db, and(between(calls.index, from, newest.index), lt(decisions.time, time)), limit) : [];
    },

    erasableWithHash(tool, callHash) {
      const same = sql`SELECT idx FROM ${decisions} WHERE tool = ${tool} AND call_hash = ${callHash}`;
      return erasable(db, sql`${calls.index} IN (${same})`, Number.MAX_SAFE_INTEGER);
    },

    editIndexesWithHash(callHash) {
      const isSame = and(eq(requests.editHash, callHash), notInArray(requests.state, [...OPEN_STATES]));
      return db
        .select({ index: requests.editIndex })
        .from(requests)
        .where(isSame)
        .all()
        .flatMap(({ index }) => index ?? []);
    },

    isAwaited(callHash) {
      const isSame = sql`${requests.state} IN ${OPEN_STATES} AND ${callHash} IN (${requests.callHash}, ${requests.editHash})`;
      return db.select({ id: requests.id }).from(requests).where(isSame).get() !== undefined;
    },

    blankCall(index) {
      return queries.blank.run(index).changes > 0;
    },

    blankRemark(index) {
      return index !== null && blankRemarks(db, eq(remarks.index, index)) > 0;
    },

    blankRemarksBefore(time, limit) {
      const onCards = db
        .select({ said: requests.saidIndex, outside: requests.outsideIndex, task: runs.taskIndex })
        .from(requests)
        .leftJoin(runs, eq(runs.id, requests.runId))
        .where(inArray(requests.state, OPEN_STATES))
        .all()
        .flatMap((indexes) => Object.values(indexes).flatMap((index) => index ?? []));
      const isOnCard = sql`${remarks.index} IN (SELECT value FROM json_each(${JSON.stringify(onCards)}))`;
      const old = db
        .select({ index: remarks.index })
        .from(remarks)
        .where(and(lt(remarks.time, time), REMARK_KEPT, not(isOnCard)))
        .limit(limit);
      return blankRemarks(db, inArray(remarks.index, old));
    },

    deleteOldestBlanks(batch) {
      const rows = queries.oldest.all(batch.rows + MARGIN_ROWS);
      const firstKept = rows.findIndex(({ kept }) => kept);
      const deletable = rows.slice(0, firstKept === -1 ? undefined : firstKept).slice(0, -MARGIN_ROWS);
      let bytes = 0;
      const last = deletable.find((row) => {
        bytes += row.bytes;
        return bytes >= batch.bytes;
      });
      return queries.deleteThrough.run((last ?? deletable.at(-1))?.index ?? -1).changes > 0;
    },

    emptyWriteAheadLog() {
      const sqlite = db.$client;
      const patience = sqlite.pragma("busy_timeout", { simple: true });
      sqlite.pragma("busy_timeout = 0");
      try {
        return sqlite.pragma("wal_checkpoint(TRUNCATE)", { simple: true }) === 0;
      } finally {
        sqlite.pragma(`busy_timeout = ${patience}`);
      }
    },
  };
}
