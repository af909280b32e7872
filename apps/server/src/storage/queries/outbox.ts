import { and, between, eq, exists, gt, inArray, isNotNull, isNull, lt, or, sql } from "drizzle-orm";
import type { OutboxRow, OutboxStore } from "../../stores/outbox.ts";
import type { Database } from "../database.ts";
import { outbox, reminders } from "../tables/notifications.ts";
import { requests, votes } from "../tables/requests.ts";

const prepareQueries = (db: Database) => {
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
};

export function outboxStore(db: Database): OutboxStore {
  const queries = prepareQueries(db);
  return {
    due(now, longestRetryMs) {
      const isDue = ({ dueAt }: OutboxRow): boolean => dueAt !== null && (dueAt <= now || dueAt > now + longestRetryMs);
      return queries.unfinished.all().filter(isDue);
    },

    gathering(destinationId, agentId) {
      return queries.gathering.get({ destinationId, agentId })?.id;
    },

    unansweredTimes(destinationId, agentId) {
      const announced = queries.announced.all({ destinationId, agentId });
      return announced
        .slice(announced.findLastIndex(({ isAnswered }) => isAnswered) + 1)
        .map(({ sealedAt }) => sealedAt ?? 0);
    },

    insert(row) {
      db.insert(outbox).values(row).run();
    },

    update(id, changes) {
      return db.update(outbox).set(changes).where(eq(outbox.id, id)).returning().get();
    },

    delete(id) {
      db.delete(outbox).where(eq(outbox.id, id)).run();
    },

    deleteFinished(sealedBefore) {
      db.delete(outbox)
        .where(and(isNull(outbox.dueAt), lt(outbox.sealedAt, sealedBefore)))
        .run();
    },

    pendingRequestsOf(agentId, now) {
      const { index, id, server, tool, expiresAt } = requests;
      return db
        .select({ index, id, server, tool, expiresAt })
        .from(requests)
        .where(and(eq(requests.agentId, agentId), eq(requests.state, "pending"), gt(expiresAt, now)))
        .orderBy(index)
        .all();
    },

    markReminded(row) {
      return db.insert(reminders).values(row).onConflictDoNothing().run().changes > 0;
    },
  };
}
