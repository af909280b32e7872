import { type Mandate, readMandate } from "@sayso/mandate";
import { parseJson } from "@sayso/protocol";
import { and, desc, eq, gt, isNull, lt, max } from "drizzle-orm";
import { currentRoot } from "../log/store.ts";
import type { Database } from "../storage/database.ts";
import { prepared, prepareInsert } from "../storage/prepared.ts";
import { type ChargeRow, charges, type MandateRow, mandates } from "./tables.ts";

const queries = prepared((db) => ({ insertCharge: prepareInsert(db, charges) }));

export function mandateOf(row: MandateRow): Mandate {
  return readMandate(parseJson(row.document));
}

/** Newest first, below version `before`. */
export function mandateVersions(db: Database, agentId: string, limit: number, before?: number): MandateRow[] {
  return db
    .select()
    .from(mandates)
    .where(and(eq(mandates.agentId, agentId), before === undefined ? undefined : lt(mandates.version, before)))
    .orderBy(desc(mandates.version))
    .limit(limit)
    .all();
}

export function currentMandate(db: Database, agentId: string): MandateRow | undefined {
  const [newest] = mandateVersions(db, agentId, 1);
  return newest && newest.index > (currentRoot(db)?.index ?? 0) ? newest : undefined;
}

export function newestVersion(db: Database, agentId: string): number {
  return (
    db
      .select({ version: max(mandates.version) })
      .from(mandates)
      .where(eq(mandates.agentId, agentId))
      .get()?.version ?? 0
  );
}

export function insertMandate(db: Database, row: MandateRow): void {
  db.insert(mandates).values(row).run();
}

export function markMandateRevoked(db: Database, index: number, revokedAt: number): void {
  db.update(mandates)
    .set({ revokedAt })
    .where(and(eq(mandates.index, index), isNull(mandates.revokedAt)))
    .run();
}

export function insertCharge(db: Database, row: ChargeRow): void {
  queries(db).insertCharge(row);
}

export function chargesSince(db: Database, agentId: string, ruleId: string, since: number): ChargeRow[] {
  return db
    .select()
    .from(charges)
    .where(and(eq(charges.agentId, agentId), eq(charges.ruleId, ruleId), gt(charges.time, since)))
    .orderBy(charges.time)
    .all();
}
