import { and, between, eq, exists, gt, inArray, isNotNull, isNull, lt, notExists, or, sql } from "drizzle-orm";
import { alias } from "drizzle-orm/sqlite-core";
import { agents } from "../agents/tables.ts";
import { currentRoot } from "../log/store.ts";
import { mandates } from "../mandates/tables.ts";
import { type RequestRow, requests, votes } from "../requests/tables.ts";
import type { Database } from "../storage/database.ts";
import { prepared } from "../storage/prepared.ts";
import { LONGEST_RETRY_MS } from "./pacing.ts";
import { type OutboxRow, outbox, reminders } from "./tables.ts";

export type PendingRequest = Pick<RequestRow, "index" | "id" | "server" | "tool" | "expiresAt"> & { agentName: string };

export interface ExpiringMandate {
  agentId: string;
  agentName: string;
  version: number;
  signedAt: number;
  expiresAt: number;
}

const queries = prepared((db) => {
  const ofThisPair = and(
    eq(outbox.destinationId, sql.placeholder("destinationId")),
    eq(outbox.agentId, sql.placeholder("agentId")),
  );
  const answers = db
    .select({ id: requests.id })
    .from(requests)
    .leftJoin(votes, eq(votes.requestIndex, requests.index))
    .where(
      and(
        between(requests.index, outbox.firstHold, outbox.lastHold),
        eq(requests.agentId, outbox.agentId),
        or(inArray(requests.state, ["denied", "released"]), isNotNull(votes.personId)),
      ),
    );
  return {
    unfinished: db.select().from(outbox).where(isNotNull(outbox.dueAt)).orderBy(outbox.dueAt).prepare(),
    gathering: db
      .select({ id: outbox.id })
      .from(outbox)
      .where(and(ofThisPair, isNull(outbox.sealedAt)))
      .prepare(),
    announced: db
      .select({ sealedAt: outbox.sealedAt, isAnswered: exists(answers).mapWith(Boolean) })
      .from(outbox)
      .where(and(ofThisPair, isNotNull(outbox.lastHold)))
      .orderBy(outbox.lastHold)
      .prepare(),
  };
});

/** Also those that are due further off than any retry, which only a clock that stepped back can cause. */
export function dueNotifications(db: Database, now: number): OutboxRow[] {
  const isDue = ({ dueAt }: OutboxRow): boolean => dueAt !== null && (dueAt <= now || dueAt > now + LONGEST_RETRY_MS);
  return queries(db).unfinished.all().filter(isDue);
}

export function isGathering(db: Database, destinationId: string, agentId: string): boolean {
  return queries(db).gathering.get({ destinationId, agentId }) !== undefined;
}

/** When this destination heard of this agent's requests, since the last notification that anyone acted on. */
export function unansweredTimes(db: Database, destinationId: string, agentId: string): number[] {
  const announced = queries(db).announced.all({ destinationId, agentId });
  return announced
    .slice(announced.findLastIndex(({ isAnswered }) => isAnswered) + 1)
    .map(({ sealedAt }) => sealedAt ?? 0);
}

export function insertNotification(db: Database, row: typeof outbox.$inferInsert): void {
  db.insert(outbox).values(row).run();
}

export function updateNotification(db: Database, id: string, changes: Partial<OutboxRow>): OutboxRow | undefined {
  return db.update(outbox).set(changes).where(eq(outbox.id, id)).returning().get();
}

export function deleteNotification(db: Database, id: string): void {
  db.delete(outbox).where(eq(outbox.id, id)).run();
}

export function deleteFinished(db: Database, sealedBefore: number): void {
  db.delete(outbox)
    .where(and(isNull(outbox.dueAt), lt(outbox.sealedAt, sealedBefore)))
    .run();
}

/** Oldest first. */
export function pendingRequestsOf(db: Database, agentId: string, now: number): PendingRequest[] {
  const { index, id, server, tool, expiresAt } = requests;
  return db
    .select({ index, id, server, tool, expiresAt, agentName: agents.name })
    .from(requests)
    .innerJoin(agents, eq(agents.id, requests.agentId))
    .where(and(eq(requests.agentId, agentId), eq(requests.state, "pending"), gt(expiresAt, now)))
    .orderBy(index)
    .all();
}

/** The mandates in force that end in this span. SQLite reads the one field, so that no mandate is parsed whole. */
export function expiringMandates(db: Database, after: number, until: number): ExpiringMandate[] {
  const { agentId, version, signedAt } = mandates;
  const later = alias(mandates, "later");
  const laterVersions = db
    .select({ version: later.version })
    .from(later)
    .where(and(eq(later.agentId, agentId), gt(later.version, version)));
  const end = sql`${mandates.document} ->> '$.expiresAt'`.mapWith(Date.parse);
  return db
    .select({ agentId, agentName: agents.name, version, signedAt, expiresAt: end })
    .from(mandates)
    .innerJoin(agents, eq(agents.id, agentId))
    .where(
      and(
        isNull(agents.revokedAt),
        isNull(mandates.revokedAt),
        gt(mandates.index, currentRoot(db)?.index ?? 0),
        notExists(laterVersions),
      ),
    )
    .all()
    .filter(({ expiresAt }) => expiresAt > after && expiresAt <= until);
}

/** Says whether this reminder is new. */
export function markReminded(db: Database, row: typeof reminders.$inferInsert): boolean {
  return db.insert(reminders).values(row).onConflictDoNothing().run().changes > 0;
}
