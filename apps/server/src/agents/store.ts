import { SaysoError } from "@sayso/protocol";
import { and, eq, isNull, sql } from "drizzle-orm";
import type { Database } from "../storage/database.ts";
import { type AgentRow, agents, freezes } from "./tables.ts";

const ALL_AGENTS = "*";

export function findAgent(db: Database, id: string): AgentRow | undefined {
  return db.select().from(agents).where(eq(agents.id, id)).get();
}

export function noSuchAgent(): SaysoError {
  return new SaysoError("not_found", "There is no such agent.");
}

export function getAgent(db: Database, id: string): AgentRow {
  const agent = findAgent(db, id);
  if (!agent) throw noSuchAgent();
  return agent;
}

export function getUnrevokedAgent(db: Database, id: string): AgentRow {
  const agent = getAgent(db, id);
  if (agent.revokedAt !== null) throw new SaysoError("conflict", "This agent was revoked. Create a new one.");
  return agent;
}

export function listAgents(db: Database): AgentRow[] {
  return db.select().from(agents).orderBy(sql`rowid`).all();
}

export function isNameTaken(db: Database, name: string): boolean {
  const sameName = and(eq(sql`lower(${agents.name})`, sql`lower(${name})`), isNull(agents.revokedAt));
  return db.select({ id: agents.id }).from(agents).where(sameName).get() !== undefined;
}

export function insertAgent(db: Database, agent: AgentRow): void {
  db.insert(agents).values(agent).run();
}

export function updateAgent(db: Database, id: string, change: Partial<AgentRow>): void {
  db.update(agents).set(change).where(eq(agents.id, id)).run();
}

export function clearAllKeys(db: Database): void {
  db.update(agents).set({ keyHash: null }).run();
}

/** `null` asks about the freeze on all agents. */
export function hasFreeze(db: Database, agentId: string | null): boolean {
  return (
    db
      .select()
      .from(freezes)
      .where(eq(freezes.scope, agentId ?? ALL_AGENTS))
      .get() !== undefined
  );
}

export function insertFreeze(db: Database, agentId: string | null): void {
  db.insert(freezes)
    .values({ scope: agentId ?? ALL_AGENTS })
    .run();
}

export function deleteFreeze(db: Database, agentId: string | null): void {
  db.delete(freezes)
    .where(eq(freezes.scope, agentId ?? ALL_AGENTS))
    .run();
}
