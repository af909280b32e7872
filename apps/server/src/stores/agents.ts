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
  clientVersion: string | null;
  /** Whether its newest shell command ran in the sandbox. */
  contained: boolean | null;
  /** Sorted. */
  labels: string[];
  /** The id of the service token that was given its present key. */
  keyGivenTo: string | null;
}

/** What a list shows of an agent. */
export interface AgentSummary extends AgentRow {
  /** By its own freeze. */
  frozen: boolean;
  lastCallAt: number | null;
  pendingRequests: number;
  newestVersion: number;
  mandate: {
    index: number;
    name: string;
    digest: string;
    version: number;
    expiresAt: string | null;
    revokedAt: number | null;
  } | null;
}

export function noSuchAgent(): SaysoError {
  return new SaysoError("not_found", "There is no such agent.");
}

export interface AgentStore {
  find(id: string): AgentRow | undefined;
  get(id: string): AgentRow;
  getUnrevoked(id: string): AgentRow;
  list(): AgentRow[];
  /** Revoked agents are left out. */
  withLabel(label: string): AgentRow[];
  /** Of one agent or of all, without reading any mandate. */
  summaries(id?: string): AgentSummary[];
  /** Among those that are not revoked, whatever the case of its letters. */
  findByName(name: string): AgentRow | undefined;
  /** Those whose key went to this token, and that are neither revoked nor have ever had a mandate. */
  countUnsigned(tokenId: string): number;
  insert(agent: AgentRow): void;
  update(id: string, change: Partial<AgentRow>): void;
  setLabels(id: string, labels: string[]): void;
  clearAllKeys(): void;
  /** `null` asks about the freeze on all agents. */
  hasFreeze(agentId: string | null): boolean;
  insertFreeze(agentId: string | null): void;
  deleteFreeze(agentId: string | null): void;
}
