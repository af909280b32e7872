import { and, eq, inArray, isNull, ne, notInArray, or, type SQL } from "drizzle-orm";
import type { Destination, DestinationStore, PushKeyRow } from "../../stores/destinations.ts";
import type { Database } from "../database.ts";
import { destinations, outbox, pushKey } from "../tables/notifications.ts";
import { passkeys, people } from "../tables/people.ts";

const isChannel = ne(destinations.kind, "push");

const prepareQueries = (db: Database) => ({
  listeners: db
    .select({ id: destinations.id, kind: destinations.kind, grant: people.grant })
    .from(destinations)
    .leftJoin(passkeys, and(eq(passkeys.id, destinations.passkeyId), isNull(passkeys.removedAt)))
    .leftJoin(people, and(eq(people.id, passkeys.personId), isNull(people.removedAt)))
    .where(and(ne(destinations.state, "gone"), or(isChannel, eq(people.id, passkeys.personId))))
    .prepare(),
});

function destinationsWhere(db: Database, condition: SQL | undefined): Destination[] {
  return db.select().from(destinations).where(condition).orderBy(destinations.createdAt).all();
}

export function destinationStore(db: Database): DestinationStore {
  const queries = prepareQueries(db);
  return {
    keepFirstPushKey(generate) {
      if (!db.select().from(pushKey).get()) db.insert(pushKey).values(generate()).run();
    },

    readPushKey() {
      return db.select().from(pushKey).get() as PushKeyRow;
    },

    listeners() {
      return queries.listeners.all();
    },

    find(id) {
      return destinationsWhere(db, eq(destinations.id, id))[0];
    },

    listChannels() {
      return destinationsWhere(db, isChannel);
    },

    devicesAt(endpoint) {
      return destinationsWhere(db, and(eq(destinations.kind, "push"), eq(destinations.url, endpoint)));
    },

    devicesOf(personId) {
      const own = db
        .select({ id: passkeys.id })
        .from(passkeys)
        .where(and(eq(passkeys.personId, personId), isNull(passkeys.removedAt)));
      return destinationsWhere(db, inArray(destinations.passkeyId, own));
    },

    insert(row) {
      return db.insert(destinations).values(row).returning().get();
    },

    saveDelivery(id, delivery) {
      db.update(destinations)
        .set(delivery)
        .where(and(eq(destinations.id, id), ne(destinations.state, "gone")))
        .run();
    },

    drop({ id, url }) {
      db.update(destinations)
        .set({ url: new URL(url).origin, secret: null, publicKey: null })
        .where(eq(destinations.id, id))
        .run();
      db.delete(outbox).where(eq(outbox.destinationId, id)).run();
    },

    delete(id) {
      db.delete(destinations).where(eq(destinations.id, id)).run();
      db.delete(outbox).where(eq(outbox.destinationId, id)).run();
    },

    forgetEndedDevices() {
      const live = db
        .select({ id: passkeys.id })
        .from(passkeys)
        .innerJoin(people, eq(people.id, passkeys.personId))
        .where(and(isNull(passkeys.removedAt), isNull(people.removedAt)));
      const ended = destinationsWhere(db, and(eq(destinations.kind, "push"), notInArray(destinations.passkeyId, live)));
      for (const { id } of ended) this.delete(id);
    },
  };
}
