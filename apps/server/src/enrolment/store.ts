import type { LinkKind } from "@sayso/protocol/api";
import { and, eq, gt, lte, sql } from "drizzle-orm";
import type { Database } from "../storage/database.ts";
import { type LinkRow, links } from "./tables.ts";

export function findLink(db: Database, id: string, now: number): LinkRow | undefined {
  return db
    .select()
    .from(links)
    .where(and(eq(links.id, id), gt(links.expiresAt, now)))
    .get();
}

export function findLinkByToken(db: Database, tokenHash: string, now: number): LinkRow | undefined {
  return db
    .select()
    .from(links)
    .where(and(eq(links.tokenHash, tokenHash), gt(links.expiresAt, now)))
    .get();
}

export function listLinks(db: Database, now: number): LinkRow[] {
  return db.select().from(links).where(gt(links.expiresAt, now)).orderBy(sql`rowid`).all();
}

export function insertLink(db: Database, link: LinkRow): void {
  db.insert(links).values(link).run();
}

export function updateLink(db: Database, id: string, change: Partial<LinkRow>): void {
  db.update(links).set(change).where(eq(links.id, id)).run();
}

export function deleteLink(db: Database, id: string): void {
  db.delete(links).where(eq(links.id, id)).run();
}

/** Those of one kind, or all. */
export function deleteLinks(db: Database, kind?: LinkKind): void {
  db.delete(links)
    .where(kind && eq(links.kind, kind))
    .run();
}

export function deleteLinksOf(db: Database, createdBy: string): void {
  db.delete(links).where(eq(links.createdBy, createdBy)).run();
}

export function deleteExpiredLinks(db: Database, now: number): void {
  db.delete(links).where(lte(links.expiresAt, now)).run();
}
