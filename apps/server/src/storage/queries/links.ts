import { and, eq, gt, lte, sql } from "drizzle-orm";
import type { LinkStore } from "../../stores/links.ts";
import type { Database } from "../database.ts";
import { links } from "../tables/links.ts";

export function linkStore(db: Database): LinkStore {
  return {
    find(id, now) {
      return db
        .select()
        .from(links)
        .where(and(eq(links.id, id), gt(links.expiresAt, now)))
        .get();
    },

    findByToken(tokenHash, now) {
      return db
        .select()
        .from(links)
        .where(and(eq(links.tokenHash, tokenHash), gt(links.expiresAt, now)))
        .get();
    },

    list(now) {
      return db.select().from(links).where(gt(links.expiresAt, now)).orderBy(sql`rowid`).all();
    },

    insert(link) {
      db.insert(links).values(link).run();
    },

    update(id, change) {
      db.update(links).set(change).where(eq(links.id, id)).run();
    },

    delete(id) {
      db.delete(links).where(eq(links.id, id)).run();
    },

    deleteAll(kind) {
      db.delete(links)
        .where(kind && eq(links.kind, kind))
        .run();
    },

    deleteCreatedBy(createdBy) {
      db.delete(links).where(eq(links.createdBy, createdBy)).run();
    },

    deleteExpired(now) {
      db.delete(links).where(lte(links.expiresAt, now)).run();
    },
  };
}
