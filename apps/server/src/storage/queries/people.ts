import { SaysoError } from "@sayso/protocol";
import { and, eq, isNull, lte, ne, sql } from "drizzle-orm";
import type { PeopleStore } from "../../stores/people.ts";
import type { Database } from "../database.ts";
import { passkeys, people, signIns } from "../tables/people.ts";

const prepareQueries = (db: Database) => ({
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
});

export function peopleStore(db: Database): PeopleStore {
  const queries = prepareQueries(db);
  return {
    find(id) {
      const person = queries.person.get({ id });
      return person?.removedAt === null ? person : undefined;
    },

    get(id) {
      const person = this.find(id);
      if (!person) throw new SaysoError("not_found", "There is no such person.");
      return person;
    },

    named(id) {
      return { id, name: queries.person.get({ id })?.name ?? "" };
    },

    list() {
      return db.select().from(people).where(isNull(people.removedAt)).orderBy(sql`rowid`).all();
    },

    everyone() {
      return db.select().from(people).orderBy(sql`rowid`).all();
    },

    insert(person) {
      db.insert(people).values(person).run();
    },

    update(id, change) {
      db.update(people).set(change).where(eq(people.id, id)).run();
    },

    findPasskey(id) {
      const passkey = queries.passkey.get({ id });
      return passkey?.removedAt === null ? passkey : undefined;
    },

    findAnyPasskey(id) {
      return queries.passkey.get({ id });
    },

    wasPasskeyEverKnown(id) {
      return queries.passkey.get({ id }) !== undefined;
    },

    passkeysOf(personId) {
      return db
        .select()
        .from(passkeys)
        .where(and(eq(passkeys.personId, personId), isNull(passkeys.removedAt)))
        .orderBy(sql`rowid`)
        .all();
    },

    passkeyOrigins() {
      return queries.origins.all().map(({ origin }) => origin);
    },

    insertPasskey(passkey) {
      db.insert(passkeys).values(passkey).run();
    },

    updatePasskey(id, change) {
      db.update(passkeys).set(change).where(eq(passkeys.id, id)).run();
    },

    findSignIn(tokenHash) {
      return queries.signIn.get({ tokenHash });
    },

    insertSignIn(signIn) {
      db.insert(signIns).values(signIn).run();
    },

    extendSignIn(tokenHash, expiresAt) {
      db.update(signIns).set({ expiresAt }).where(eq(signIns.tokenHash, tokenHash)).run();
    },

    activateSignIn(linkId) {
      db.update(signIns).set({ linkId: null }).where(eq(signIns.linkId, linkId)).run();
    },

    deleteSignIn(tokenHash) {
      db.delete(signIns).where(eq(signIns.tokenHash, tokenHash)).run();
    },

    deleteSignIns(passkeyId) {
      db.delete(signIns)
        .where(passkeyId ? eq(signIns.passkeyId, passkeyId) : undefined)
        .run();
    },

    deleteOtherSignIns(tokenHash) {
      db.delete(signIns).where(ne(signIns.tokenHash, tokenHash)).run();
    },

    deleteExpiredSignIns(now) {
      db.delete(signIns).where(lte(signIns.expiresAt, now)).run();
    },
  };
}
