import { SaysoError } from "@sayso/protocol";

export interface AgentRow {
  id: string;
  name: string;
  /** SHA-256 of the whole key. `null` after a recovery, until a new key is made. */
  keyHash: string | null;
  createdAt: number;
  revokedAt: number | null;
  /** The mandate languages that its client last said it knows. */
  languages: number[] | null;
}

/** What a list shows of an agent. */
export interface AgentSummary extends AgentRow {
  /** By its own freeze. */
  frozen: boolean;
  lastCallAt: number | null;
  pendingRequests: number;
  mandate: { name: string; version: number; expiresAt: string | null; revokedAt: number | null } | null;
}

export function noSuchAgent(): SaysoError {
  return new SaysoError("not_found", "There is no such agent.");
}

export interface AgentStore {
  find(id: string): AgentRow | undefined;
  get(id: string): AgentRow;
  getUnrevoked(id: string): AgentRow;
  list(): AgentRow[];
  /** Of one agent or of all, without reading any mandate. */
  summaries(id?: string): AgentSummary[];
  isNameTaken(name: string): boolean;
  insert(agent: AgentRow): void;
  update(id: string, change: Partial<AgentRow>): void;
  clearAllKeys(): void;
  /** `null` asks about the freeze on all agents. */
  hasFreeze(agentId: string | null): boolean;
  insertFreeze(agentId: string | null): void;
  deleteFreeze(agentId: string | null): void;
}
