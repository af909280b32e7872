import { SaysoError } from "@sayso/protocol";
import { and, eq, isNull, sql } from "drizzle-orm";
import { type AgentStore, type AgentSummary, noSuchAgent } from "../../stores/agents.ts";
import type { Database } from "../database.ts";
import { agents, freezes } from "../tables/agents.ts";
import { currentRoot } from "./log.ts";

const ALL_AGENTS = "*";

type Activity = Pick<AgentSummary, "lastCallAt" | "pendingRequests"> & { frozen: 0 | 1 };

const prepareQueries = ({ $client: sqlite }: Database) => ({
  activity: sqlite.prepare<{ id: string }, Activity>(`
    SELECT EXISTS (SELECT 1 FROM freezes WHERE scope = :id) AS frozen,
      (SELECT time FROM decisions WHERE agent_id = :id ORDER BY idx DESC LIMIT 1) AS lastCallAt,
      (SELECT count(*) FROM requests WHERE agent_id = :id AND state = 'pending') AS pendingRequests`),
  newestMandate: sqlite.prepare<[string], AgentSummary["mandate"] & { index: number }>(`
    SELECT idx AS "index", version, revoked_at AS revokedAt, document ->> 'name' AS name,
      document ->> 'expiresAt' AS expiresAt
    FROM mandates INDEXED BY mandates_summary WHERE agent_id = ? ORDER BY version DESC LIMIT 1`),
});

export function agentStore(db: Database): AgentStore {
  const queries = prepareQueries(db);
  return {
    find(id) {
      return db.select().from(agents).where(eq(agents.id, id)).get();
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
        return { ...agent, ...activity, frozen: frozen === 1, mandate: newest && newest.index > root ? newest : null };
      });
    },

    isNameTaken(name) {
      const sameName = and(eq(sql`lower(${agents.name})`, sql`lower(${name})`), isNull(agents.revokedAt));
      return db.select({ id: agents.id }).from(agents).where(sameName).get() !== undefined;
    },

    insert(agent) {
      db.insert(agents).values(agent).run();
    },

    update(id, change) {
      db.update(agents).set(change).where(eq(agents.id, id)).run();
    },

    clearAllKeys() {
      db.update(agents).set({ keyHash: null }).run();
    },

    hasFreeze(agentId) {
      return (
        db
          .select()
          .from(freezes)
          .where(eq(freezes.scope, agentId ?? ALL_AGENTS))
          .get() !== undefined
      );
    },

    insertFreeze(agentId) {
      db.insert(freezes)
        .values({ scope: agentId ?? ALL_AGENTS })
        .run();
    },

    deleteFreeze(agentId) {
      db.delete(freezes)
        .where(eq(freezes.scope, agentId ?? ALL_AGENTS))
        .run();
    },
  };
}
