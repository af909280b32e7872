import { and, count, desc, eq, getTableColumns, inArray, lt, lte, sql } from "drizzle-orm";
import { noSuchRequest, type RequestStore } from "../../stores/requests.ts";
import type { Database } from "../database.ts";
import { attempts, requests, votes } from "../tables/requests.ts";
import { isInRun } from "./runs.ts";

const isOpen = inArray(requests.state, ["pending", "approved"]);
const ownAttempt = and(eq(attempts.agentId, sql.placeholder("agentId")), eq(attempts.nonce, sql.placeholder("nonce")));

const prepareQueries = (db: Database) => ({
  newestIndexFor: db.$client
    .prepare<[string, string], number | null>("SELECT max(idx) FROM requests WHERE agent_id = ? AND call_hash = ?")
    .pluck(),
  newestIndexLike: db.$client
    .prepare<[string, string], number | null>("SELECT max(idx) FROM requests WHERE agent_id = ? AND identity = ?")
    .pluck(),
  at: db
    .select()
    .from(requests)
    .where(eq(requests.index, sql.placeholder("index")))
    .prepare(),
  attempted: db
    .select(getTableColumns(requests))
    .from(attempts)
    .innerJoin(requests, eq(requests.index, attempts.requestIndex))
    .where(ownAttempt)
    .prepare(),
  attemptAfter: db.$client
    .prepare<[number, number], number>("SELECT rowid FROM attempts WHERE rowid >= ? ORDER BY rowid LIMIT 1 OFFSET ?")
    .pluck(),
  deleteAttempt: db.delete(attempts).where(ownAttempt).prepare(),
});

export function requestStore(db: Database): RequestStore {
  const queries = prepareQueries(db);
  return {
    get(id) {
      const request = db.select().from(requests).where(eq(requests.id, id)).get();
      if (!request) throw noSuchRequest();
      return request;
    },

    newestFor(agentId, callHash, identity) {
      const like = identity === undefined ? null : queries.newestIndexLike.get(agentId, identity);
      const same = queries.newestIndexFor.get(agentId, callHash);
      const index = (like ?? -1) > (same ?? -1) ? like : same;
      return typeof index === "number" ? queries.at.get({ index }) : undefined;
    },

    open(agentId) {
      return db
        .select()
        .from(requests)
        .where(and(isOpen, agentId ? eq(requests.agentId, agentId) : undefined))
        .all();
    },

    openInRun(runId) {
      const isWanted = and(isOpen, isInRun(requests.index, runId));
      return db.select().from(requests).where(isWanted).orderBy(requests.index).all();
    },

    due(now, limit) {
      return db
        .select()
        .from(requests)
        .where(and(isOpen, lte(requests.expiresAt, now)))
        .limit(limit)
        .all();
    },

    agentsWithOpen() {
      return db
        .selectDistinct({ id: requests.agentId })
        .from(requests)
        .where(isOpen)
        .all()
        .map(({ id }) => id);
    },

    countOpen(agentId) {
      return (
        db
          .select({ total: count() })
          .from(requests)
          .where(and(eq(requests.agentId, agentId), isOpen))
          .get()?.total ?? 0
      );
    },

    countPending() {
      const pending = eq(requests.state, "pending");
      return db.select({ total: count() }).from(requests).where(pending).get()?.total ?? 0;
    },

    list({ state, agentIds, ids, runId, before }, limit) {
      const filter = and(
        state && eq(requests.state, state),
        agentIds && inArray(requests.agentId, agentIds),
        ids && inArray(requests.id, ids),
        runId ? isInRun(requests.index, runId) : undefined,
        before === undefined ? undefined : lt(requests.index, before),
      );
      return db.select().from(requests).where(filter).orderBy(desc(requests.index)).limit(limit).all();
    },

    insert(request) {
      return db.insert(requests).values(request).returning().get();
    },

    update(request, change) {
      db.update(requests).set(change).where(eq(requests.index, request.index)).run();
      return { ...request, ...change };
    },

    votesFor(request) {
      return db.select().from(votes).where(eq(votes.requestIndex, request.index)).orderBy(sql`rowid`).all();
    },

    insertVote(vote) {
      db.insert(votes).values(vote).run();
    },

    deleteVotes(request, personId) {
      db.delete(votes)
        .where(and(eq(votes.requestIndex, request.index), personId ? eq(votes.personId, personId) : undefined))
        .run();
    },

    openVotesBy(personId) {
      return db
        .select()
        .from(votes)
        .innerJoin(requests, eq(requests.index, votes.requestIndex))
        .where(and(isOpen, eq(votes.personId, personId)))
        .all();
    },

    attemptedBy(agentId, nonce) {
      return queries.attempted.get({ agentId, nonce });
    },

    saveAttempt({ agentId, index: requestIndex }, nonce) {
      db.insert(attempts)
        .values({ agentId, nonce, requestIndex })
        .onConflictDoUpdate({ target: [attempts.agentId, attempts.nonce], set: { requestIndex } })
        .run();
    },

    deleteAttempt(agentId, nonce) {
      queries.deleteAttempt.run({ agentId, nonce });
    },

    deleteAttemptsClosedBefore(time, from, count) {
      const next = queries.attemptAfter.get(from, count);
      const inSlice = sql`rowid >= ${from} AND rowid < ${next ?? Number.MAX_SAFE_INTEGER}`;
      const closedAt = db
        .select({ time: requests.closedAt })
        .from(requests)
        .where(eq(requests.index, attempts.requestIndex));
      db.delete(attempts).where(sql`${inSlice} AND (${closedAt}) < ${time}`).run();
      return next;
    },
  };
}
