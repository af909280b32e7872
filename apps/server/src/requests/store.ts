import { SaysoError } from "@sayso/protocol";
import type { RequestState } from "@sayso/protocol/api";
import { and, count, desc, eq, getTableColumns, inArray, lt, lte, sql } from "drizzle-orm";
import type { Database } from "../storage/database.ts";
import { prepared } from "../storage/prepared.ts";
import { attempts, type RequestRow, requests, type VoteRow, votes } from "./tables.ts";

const isOpen = inArray(requests.state, ["pending", "approved"]);
const ownAttempt = and(eq(attempts.agentId, sql.placeholder("agentId")), eq(attempts.nonce, sql.placeholder("nonce")));

const queries = prepared((db) => ({
  newestIndexFor: db.$client
    .prepare<[string, string], number | null>("SELECT max(idx) FROM requests WHERE agent_id = ? AND call_hash = ?")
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
  deleteAttempt: db.delete(attempts).where(ownAttempt).prepare(),
}));

export function noSuchRequest(): SaysoError {
  return new SaysoError("not_found", "There is no such request.");
}

export function getRequest(db: Database, id: string): RequestRow {
  const request = db.select().from(requests).where(eq(requests.id, id)).get();
  if (!request) throw noSuchRequest();
  return request;
}

export function newestRequestFor(db: Database, agentId: string, callHash: string): RequestRow | undefined {
  const index = queries(db).newestIndexFor.get(agentId, callHash);
  return typeof index === "number" ? queries(db).at.get({ index }) : undefined;
}

/** Pending or approved, of one agent or of all. */
export function openRequests(db: Database, agentId?: string): RequestRow[] {
  return db
    .select()
    .from(requests)
    .where(and(isOpen, agentId ? eq(requests.agentId, agentId) : undefined))
    .all();
}

export function dueRequests(db: Database, now: number): RequestRow[] {
  return db
    .select()
    .from(requests)
    .where(and(isOpen, lte(requests.expiresAt, now)))
    .all();
}

export function countOpen(db: Database, agentId: string): number {
  return (
    db
      .select({ total: count() })
      .from(requests)
      .where(and(eq(requests.agentId, agentId), isOpen))
      .get()?.total ?? 0
  );
}

export function countPending(db: Database, agentId?: string): number {
  const pending = and(eq(requests.state, "pending"), agentId ? eq(requests.agentId, agentId) : undefined);
  return db.select({ total: count() }).from(requests).where(pending).get()?.total ?? 0;
}

export interface RequestFilter {
  state: RequestState | undefined;
  agentIds: string[] | undefined;
  before: number | undefined;
}

export function listRequests(db: Database, { state, agentIds, before }: RequestFilter, limit: number): RequestRow[] {
  const filter = and(
    state && eq(requests.state, state),
    agentIds && inArray(requests.agentId, agentIds),
    before === undefined ? undefined : lt(requests.index, before),
  );
  return db.select().from(requests).where(filter).orderBy(desc(requests.index)).limit(limit).all();
}

export function insertRequest(db: Database, request: typeof requests.$inferInsert): RequestRow {
  return db.insert(requests).values(request).returning().get();
}

export function updateRequest(db: Database, request: RequestRow, change: Partial<RequestRow>): RequestRow {
  db.update(requests).set(change).where(eq(requests.index, request.index)).run();
  return { ...request, ...change };
}

export function votesFor(db: Database, request: RequestRow): VoteRow[] {
  return db.select().from(votes).where(eq(votes.requestIndex, request.index)).orderBy(sql`rowid`).all();
}

export function insertVote(db: Database, vote: VoteRow): void {
  db.insert(votes).values(vote).run();
}

/** One person's, or everyone's. */
export function deleteVotes(db: Database, request: RequestRow, personId?: string): void {
  db.delete(votes)
    .where(and(eq(votes.requestIndex, request.index), personId ? eq(votes.personId, personId) : undefined))
    .run();
}

export function openVotesBy(db: Database, personId: string): { votes: VoteRow; requests: RequestRow }[] {
  return db
    .select()
    .from(votes)
    .innerJoin(requests, eq(requests.index, votes.requestIndex))
    .where(and(isOpen, eq(votes.personId, personId)))
    .all();
}

export function attemptedRequest(db: Database, agentId: string, nonce: string): RequestRow | undefined {
  return queries(db).attempted.get({ agentId, nonce });
}

export function saveAttempt(db: Database, { agentId, index: requestIndex }: RequestRow, nonce: string): void {
  db.insert(attempts)
    .values({ agentId, nonce, requestIndex })
    .onConflictDoUpdate({ target: [attempts.agentId, attempts.nonce], set: { requestIndex } })
    .run();
}

export function deleteAttempt(db: Database, agentId: string, nonce: string): void {
  queries(db).deleteAttempt.run({ agentId, nonce });
}

export function deleteAttemptsClosedBefore(db: Database, time: number): void {
  const closedAt = db
    .select({ time: requests.closedAt })
    .from(requests)
    .where(eq(requests.index, attempts.requestIndex));
  db.delete(attempts).where(sql`(${closedAt}) < ${time}`).run();
}
