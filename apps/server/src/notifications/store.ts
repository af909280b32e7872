import type { Grant } from "@sayso/protocol";
import { and, eq, inArray, isNull, ne, notInArray, or, type SQL } from "drizzle-orm";
import { passkeys, people } from "../people/tables.ts";
import type { Database } from "../storage/database.ts";
import { prepared } from "../storage/prepared.ts";
import { type Destination, destinations, outbox, type PushKeyRow, pushKey } from "./tables.ts";

const isChannel = ne(destinations.kind, "push");

const queries = prepared((db) => ({
  listeners: db
    .select({ id: destinations.id, grant: people.grant })
    .from(destinations)
    .leftJoin(passkeys, and(eq(passkeys.id, destinations.passkeyId), isNull(passkeys.removedAt)))
    .leftJoin(people, and(eq(people.id, passkeys.personId), isNull(people.removedAt)))
    .where(and(ne(destinations.state, "gone"), or(isChannel, eq(people.id, passkeys.personId))))
    .prepare(),
}));

export function keepFirstPushKey(db: Database, generate: () => PushKeyRow): void {
  if (!db.select().from(pushKey).get()) db.insert(pushKey).values(generate()).run();
}

export function readPushKey(db: Database): PushKeyRow {
  return db.select().from(pushKey).get() as PushKeyRow;
}

/** Every destination that may be sent to, with its person's present grant. A channel has none. */
export function listeners(db: Database): { id: string; grant: Grant | null }[] {
  return queries(db).listeners.all();
}

function destinationsWhere(db: Database, condition: SQL | undefined): Destination[] {
  return db.select().from(destinations).where(condition).orderBy(destinations.createdAt).all();
}

export function findDestination(db: Database, id: string): Destination | undefined {
  return destinationsWhere(db, eq(destinations.id, id))[0];
}

export function listChannels(db: Database): Destination[] {
  return destinationsWhere(db, isChannel);
}

export function devicesAt(db: Database, endpoint: string): Destination[] {
  return destinationsWhere(db, and(eq(destinations.kind, "push"), eq(destinations.url, endpoint)));
}

export function devicesOf(db: Database, personId: string): Destination[] {
  const own = db
    .select({ id: passkeys.id })
    .from(passkeys)
    .where(and(eq(passkeys.personId, personId), isNull(passkeys.removedAt)));
  return destinationsWhere(db, inArray(destinations.passkeyId, own));
}

export function insertDestination(db: Database, row: typeof destinations.$inferInsert): Destination {
  return db.insert(destinations).values(row).returning().get();
}

export function saveDelivery(
  db: Database,
  id: string,
  delivery: Pick<Destination, "state" | "problem" | "triedAt">,
): void {
  db.update(destinations)
    .set(delivery)
    .where(and(eq(destinations.id, id), ne(destinations.state, "gone")))
    .run();
}

/** Erases a dead address and its secrets. The row stays, so that its owner sees what happened. */
export function dropDestination(db: Database, { id, url }: Destination): void {
  db.update(destinations)
    .set({ url: new URL(url).origin, secret: null, publicKey: null })
    .where(eq(destinations.id, id))
    .run();
  db.delete(outbox).where(eq(outbox.destinationId, id)).run();
}

export function deleteDestination(db: Database, id: string): void {
  db.delete(destinations).where(eq(destinations.id, id)).run();
  db.delete(outbox).where(eq(outbox.destinationId, id)).run();
}

/** Deletes the devices of passkeys and people that were removed. They have heard nothing since. */
export function forgetEndedDevices(db: Database): void {
  const live = db
    .select({ id: passkeys.id })
    .from(passkeys)
    .innerJoin(people, eq(people.id, passkeys.personId))
    .where(and(isNull(passkeys.removedAt), isNull(people.removedAt)));
  const ended = destinationsWhere(db, and(eq(destinations.kind, "push"), notInArray(destinations.passkeyId, live)));
  for (const { id } of ended) deleteDestination(db, id);
}
