import { and, desc, eq, gt, isNull, lt, max } from "drizzle-orm";
import type { MandateStore } from "../../stores/mandates.ts";
import type { Database } from "../database.ts";
import { charges, mandates } from "../tables/mandates.ts";
import { currentRoot } from "./log.ts";
import { prepareInsert } from "./prepare-insert.ts";

export function mandateStore(db: Database): MandateStore {
  const insertCharge = prepareInsert(db, charges);
  return {
    versions(agentId, limit, before) {
      return db
        .select()
        .from(mandates)
        .where(and(eq(mandates.agentId, agentId), before === undefined ? undefined : lt(mandates.version, before)))
        .orderBy(desc(mandates.version))
        .limit(limit)
        .all();
    },

    current(agentId) {
      const [newest] = this.versions(agentId, 1);
      return newest && newest.index > (currentRoot(db)?.index ?? 0) ? newest : undefined;
    },

    newestVersion(agentId) {
      return (
        db
          .select({ version: max(mandates.version) })
          .from(mandates)
          .where(eq(mandates.agentId, agentId))
          .get()?.version ?? 0
      );
    },

    insert(row) {
      db.insert(mandates).values(row).run();
    },

    markRevoked(index, revokedAt) {
      db.update(mandates)
        .set({ revokedAt })
        .where(and(eq(mandates.index, index), isNull(mandates.revokedAt)))
        .run();
    },

    insertCharge,

    chargesSince(agentId, ruleId, since) {
      return db
        .select()
        .from(charges)
        .where(and(eq(charges.agentId, agentId), eq(charges.ruleId, ruleId), gt(charges.time, since)))
        .orderBy(charges.time)
        .all();
    },
  };
}
