/** What one signature put in force, for one agent or for many. */
export interface MandateText {
  /** The log index of the statement. */
  index: number;
  /** The hash of the statement. */
  hash: string;
  /** Canonical JSON, and its SHA-256. */
  document: string;
  digest: string;
  agentCount: number;
  /** The label that it was signed for. */
  label: string | null;
  signedAt: number;
  signedBy: string;
}

/** An agent's newest version is its current one, unless it was signed under an earlier root. */
export interface VersionRow {
  agentId: string;
  version: number;
  index: number;
  revokedAt: number | null;
}

export type MandateRow = MandateText & VersionRow;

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
  /** Current or not, and without reading its text. */
  newest(agentId: string): VersionRow | undefined;
  newestWithLabel(label: string): MandateText | undefined;
  insert(text: MandateText, agents: Pick<VersionRow, "agentId" | "version">[]): void;
  markRevoked(version: VersionRow, revokedAt: number): void;
  insertCharge(row: ChargeRow): void;
  chargesSince(agentId: string, ruleId: string, since: number): ChargeRow[];
}
