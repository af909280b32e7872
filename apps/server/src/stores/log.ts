import type { EntryType, StatementType, TrustRoot } from "@sayso/protocol";

export interface LogKeyRow {
  name: string;
  /** Ed25519, PKCS #8 DER. */
  privateKey: Buffer;
}

export interface EntryRow {
  index: number;
  type: EntryType;
  time: number;
  /** The exact text that was hashed. */
  body: string;
  /** The hashes of the subtrees that end at this entry, 32 bytes each, the leaf first. */
  subtrees: Buffer;
}

/** The newest row is in force. There is more than one only after a recovery. */
export interface RootRow {
  index: number;
  fingerprint: string;
  root: TrustRoot;
}

export interface StatementRow {
  index: number;
  hash: string;
  type: StatementType;
  personId: string;
}

export interface LogStore {
  readKey(): LogKeyRow | undefined;
  insertKey(key: LogKeyRow): void;
  readCheckpoint(): { size: number; note: string } | undefined;
  saveCheckpoint(size: number, note: string): void;
  countEntries(): number;
  insertEntry(row: EntryRow): void;
  readEntry(index: number): string | undefined;
  readSubtrees(index: number): Buffer | undefined;
  insertCall(index: number, text: string): void;
  /** `undefined` once erased. */
  readCallText(index: number): string | undefined;
  /** Without reading the text. 0 once erased. */
  callBytes(index: number): number;
  currentRoot(): RootRow | undefined;
  rootAt(index: number): RootRow | undefined;
  insertRoot(row: RootRow): void;
  insertStatement(row: StatementRow): void;
  findStatement(hash: string): StatementRow | undefined;
  newestStatement(type: StatementType): StatementRow | undefined;
  newestEntryIndex(type: EntryType): number | undefined;
  /** The entries in a range that add, change or remove a person or a passkey. */
  rosterChanges(from: number, to: number): number[];
  /** For code that only a signed-in person reaches, so that there is a root. */
  currentFingerprint(): string;
  /** The approvals that name a request, those that an edit later set aside included. */
  approvalIndexesOf(requestId: string, low: number, high: number): number[];
}
