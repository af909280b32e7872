import { and, desc, eq, getTableColumns, gt, isNull, lt, sql } from "drizzle-orm";
import type { MandateStore } from "../../stores/mandates.ts";
import type { Database } from "../database.ts";
import { charges, mandateTexts, mandateVersions } from "../tables/mandates.ts";
import { currentRoot } from "./log.ts";
import { prepareInsert } from "./prepare-insert.ts";

const ofAgent = eq(mandateVersions.agentId, sql.placeholder("agentId"));
const newestFirst = desc(mandateVersions.version);

const prepareQueries = (db: Database) => ({
  newest: db.select().from(mandateVersions).where(ofAgent).orderBy(newestFirst).limit(1).prepare(),
  versions: db
    .select({ ...getTableColumns(mandateTexts), ...getTableColumns(mandateVersions) })
    .from(mandateVersions)
    .innerJoin(mandateTexts, eq(mandateTexts.index, mandateVersions.index))
    .where(and(ofAgent, lt(mandateVersions.version, sql.placeholder("before"))))
    .orderBy(newestFirst)
    .limit(sql.placeholder("limit"))
    .prepare(),
  insertVersion: prepareInsert(db, mandateVersions),
});

export function mandateStore(db: Database): MandateStore {
  const queries = prepareQueries(db);
  const insertCharge = prepareInsert(db, charges);
  return {
    versions(agentId, limit, before = Number.MAX_SAFE_INTEGER) {
      return queries.versions.all({ agentId, limit, before });
    },

    current(agentId) {
      const [newest] = this.versions(agentId, 1);
      return newest && newest.index > (currentRoot(db)?.index ?? 0) ? newest : undefined;
    },

    newest(agentId) {
      return queries.newest.get({ agentId });
    },

    newestWithLabel(label) {
      return db
        .select()
        .from(mandateTexts)
        .where(eq(mandateTexts.label, label))
        .orderBy(desc(mandateTexts.index))
        .limit(1)
        .get();
    },

    insert(text, agents) {
      db.insert(mandateTexts).values(text).run();
      for (const { agentId, version } of agents)
        queries.insertVersion({ agentId, version, index: text.index, revokedAt: null });
    },

    markRevoked({ agentId, version }, revokedAt) {
      const isIt = and(eq(mandateVersions.agentId, agentId), eq(mandateVersions.version, version));
      db.update(mandateVersions)
        .set({ revokedAt })
        .where(and(isIt, isNull(mandateVersions.revokedAt)))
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
