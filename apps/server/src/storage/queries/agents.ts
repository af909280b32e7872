import { SaysoError } from "@sayso/protocol";
import { and, eq, isNull, sql } from "drizzle-orm";
import { type AgentStore, type AgentSummary, noSuchAgent } from "../../stores/agents.ts";
import type { Database } from "../database.ts";
import { agents, freezes } from "../tables/agents.ts";
import { currentRoot } from "./log.ts";
import { prepareInsert } from "./prepare-insert.ts";

const ALL_AGENTS = "*";

type Activity = Pick<AgentSummary, "lastCallAt" | "pendingRequests"> & { frozen: 0 | 1 };

const prepareQueries = (db: Database, sqlite = db.$client) => ({
  byId: db
    .select()
    .from(agents)
    .where(eq(agents.id, sql.placeholder("id")))
    .prepare(),
  byName: db
    .select()
    .from(agents)
    .where(and(eq(sql`lower(${agents.name})`, sql`lower(${sql.placeholder("name")})`), isNull(agents.revokedAt)))
    .prepare(),
  unsigned: sqlite
    .prepare<[string], number>(`
    SELECT count(*) FROM agents WHERE key_given_to = ? AND revoked_at IS NULL
      AND NOT EXISTS (SELECT 1 FROM mandate_versions WHERE agent_id = id)`)
    .pluck(),
  setLabels: sqlite.prepare("UPDATE agents SET labels = ? WHERE id = ?"),
  freeze: sqlite.prepare("SELECT 1 FROM freezes WHERE scope = ?"),
  deleteFreeze: sqlite.prepare("DELETE FROM freezes WHERE scope = ?"),
  activity: sqlite.prepare<{ id: string }, Activity>(`
    SELECT EXISTS (SELECT 1 FROM freezes WHERE scope = :id) AS frozen,
      (SELECT time FROM decisions WHERE agent_id = :id ORDER BY idx DESC LIMIT 1) AS lastCallAt,
      (SELECT count(*) FROM requests WHERE agent_id = :id AND state = 'pending') AS pendingRequests`),
  newestMandate: sqlite.prepare<[string], NonNullable<AgentSummary["mandate"]>>(`
    SELECT idx AS "index", version, revoked_at AS revokedAt, digest, document ->> 'name' AS name,
      document ->> 'expiresAt' AS expiresAt
    FROM mandate_versions CROSS JOIN mandate_texts INDEXED BY mandate_summaries USING (idx)
    WHERE agent_id = ? ORDER BY version DESC LIMIT 1`),
});

export function agentStore(db: Database): AgentStore {
  const queries = prepareQueries(db);
  const insertFreeze = prepareInsert(db, freezes);
  return {
    find(id) {
      return queries.byId.get({ id });
    },

    get(id) {
      const agent = this.find(id);
      if (!agent) throw noSuchAgent();
      return agent;
    },

    getUnrevoked(id) {
      const agent = this.get(id);
      if (agent.revokedAt !== null) throw new SaysoError("conflict", "This agent was revoked. Create a new one.");
      return agent;
    },

    list() {
      return db.select().from(agents).orderBy(sql`rowid`).all();
    },

    summaries(id) {
      const root = currentRoot(db)?.index ?? 0;
      const rows = id === undefined ? this.list() : [this.get(id)];
      return rows.map((agent) => {
        const { frozen, ...activity } = queries.activity.get({ id: agent.id }) as Activity;
        const newest = queries.newestMandate.get(agent.id);
        return {
          ...agent,
          ...activity,
          frozen: frozen === 1,
          newestVersion: newest?.version ?? 0,
          mandate: newest && newest.index > root ? newest : null,
        };
      });
    },

    withLabel(label) {
      return this.list().filter(({ labels, revokedAt }) => revokedAt === null && labels.includes(label));
    },

    findByName(name) {
      return queries.byName.get({ name });
    },

    countUnsigned(tokenId) {
      return queries.unsigned.get(tokenId) ?? 0;
    },

    insert(agent) {
      db.insert(agents).values(agent).run();
    },

    update(id, change) {
      db.update(agents).set(change).where(eq(agents.id, id)).run();
    },

    setLabels(id, labels) {
      queries.setLabels.run(JSON.stringify(labels), id);
    },

    clearAllKeys() {
      db.update(agents).set({ keyHash: null, keyGivenTo: null }).run();
    },

    hasFreeze(agentId) {
      return queries.freeze.get(agentId ?? ALL_AGENTS) !== undefined;
    },

    insertFreeze(agentId) {
      insertFreeze({ scope: agentId ?? ALL_AGENTS });
    },

    deleteFreeze(agentId) {
      queries.deleteFreeze.run(agentId ?? ALL_AGENTS);
    },
  };
}
