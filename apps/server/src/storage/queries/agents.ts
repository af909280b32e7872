import { SaysoError } from "@sayso/protocol";
import { and, eq, isNull, sql } from "drizzle-orm";
import { type AgentStore, noSuchAgent } from "../../stores/agents.ts";
import type { Database } from "../database.ts";
import { agents, freezes } from "../tables/agents.ts";

const ALL_AGENTS = "*";

export function agentStore(db: Database): AgentStore {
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
