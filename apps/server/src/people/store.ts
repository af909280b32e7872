import { SaysoError } from "@sayso/protocol";
import type { Named } from "@sayso/protocol/api";
import { and, eq, isNull, lte, sql } from "drizzle-orm";
import type { Database } from "../storage/database.ts";
import { prepared } from "../storage/prepared.ts";
import { type PasskeyRow, type PersonRow, passkeys, people, type SignInRow, signIns } from "./tables.ts";

const queries = prepared((db) => ({
  person: db
    .select()
    .from(people)
    .where(eq(people.id, sql.placeholder("id")))
    .prepare(),
  passkey: db
    .select()
    .from(passkeys)
    .where(eq(passkeys.id, sql.placeholder("id")))
    .prepare(),
  signIn: db
    .select()
    .from(signIns)
    .where(eq(signIns.tokenHash, sql.placeholder("tokenHash")))
    .prepare(),
  origins: db.selectDistinct({ origin: passkeys.origin }).from(passkeys).where(isNull(passkeys.removedAt)).prepare(),
}));

/** Removed people are not found. */
export function findPerson(db: Database, id: string): PersonRow | undefined {
  const person = queries(db).person.get({ id });
  return person?.removedAt === null ? person : undefined;
}

export function getPerson(db: Database, id: string): PersonRow {
  const person = findPerson(db, id);
  if (!person) throw new SaysoError("not_found", "There is no such person.");
  return person;
}

/** Removed people too. */
export function namedPerson(db: Database, id: string): Named {
  return { id, name: queries(db).person.get({ id })?.name ?? "" };
}

export function listPeople(db: Database): PersonRow[] {
  return db.select().from(people).where(isNull(people.removedAt)).orderBy(sql`rowid`).all();
}

export function insertPerson(db: Database, person: PersonRow): void {
  db.insert(people).values(person).run();
}

export function updatePerson(db: Database, id: string, change: Partial<PersonRow>): void {
  db.update(people).set(change).where(eq(people.id, id)).run();
}

/** Removed passkeys are not found. */
export function findPasskey(db: Database, id: string): PasskeyRow | undefined {
  const passkey = queries(db).passkey.get({ id });
  return passkey?.removedAt === null ? passkey : undefined;
}

export function wasPasskeyEverKnown(db: Database, id: string): boolean {
  return queries(db).passkey.get({ id }) !== undefined;
}

export function passkeysOf(db: Database, personId: string): PasskeyRow[] {
  return db
    .select()
    .from(passkeys)
    .where(and(eq(passkeys.personId, personId), isNull(passkeys.removedAt)))
    .orderBy(sql`rowid`)
    .all();
}

export function passkeyOrigins(db: Database): string[] {
  return queries(db)
    .origins.all()
    .map(({ origin }) => origin);
}

export function insertPasskey(db: Database, passkey: PasskeyRow): void {
  db.insert(passkeys).values(passkey).run();
}

export function updatePasskey(db: Database, id: string, change: Partial<PasskeyRow>): void {
  db.update(passkeys).set(change).where(eq(passkeys.id, id)).run();
}

export function findSignIn(db: Database, tokenHash: string): SignInRow | undefined {
  return queries(db).signIn.get({ tokenHash });
}

export function insertSignIn(db: Database, signIn: SignInRow): void {
  db.insert(signIns).values(signIn).run();
}

export function extendSignIn(db: Database, tokenHash: string, expiresAt: number): void {
  db.update(signIns).set({ expiresAt }).where(eq(signIns.tokenHash, tokenHash)).run();
}

export function activateSignIn(db: Database, linkId: string): void {
  db.update(signIns).set({ linkId: null }).where(eq(signIns.linkId, linkId)).run();
}

export function deleteSignIn(db: Database, tokenHash: string): void {
  db.delete(signIns).where(eq(signIns.tokenHash, tokenHash)).run();
}

/** Those of one passkey, or all. */
export function deleteSignIns(db: Database, passkeyId?: string): void {
  db.delete(signIns)
    .where(passkeyId ? eq(signIns.passkeyId, passkeyId) : undefined)
    .run();
}

export function deleteExpiredSignIns(db: Database, now: number): void {
  db.delete(signIns).where(lte(signIns.expiresAt, now)).run();
}
