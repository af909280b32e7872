/** Every signed version. An agent's newest is its current one, unless it was signed under an earlier root. */
export interface MandateRow {
  /** The log index of the statement. */
  index: number;
  agentId: string;
  version: number;
  /** The hash of the statement. */
  hash: string;
  /** Canonical JSON. */
  document: string;
  signedAt: number;
  signedBy: string;
  revokedAt: number | null;
}

/** What allowed calls have used of the rules' limits. */
export interface ChargeRow {
  agentId: string;
  ruleId: string;
  time: number;
  /** Decimal text, or `null` where only calls are counted. */
  amount: string | null;
}

export interface MandateStore {
  /** Newest first, below version `before`. */
  versions(agentId: string, limit: number, before?: number): MandateRow[];
  current(agentId: string): MandateRow | undefined;
  newestVersion(agentId: string): number;
  insert(row: MandateRow): void;
  markRevoked(index: number, revokedAt: number): void;
  insertCharge(row: ChargeRow): void;
  chargesSince(agentId: string, ruleId: string, since: number): ChargeRow[];
}
