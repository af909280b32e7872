import type { Evidence, TrustRoot } from "@sayso/protocol";
import type { Checkpoint } from "../log/checkpoint.ts";
import type { LogKey } from "../log/log-key.ts";
import { openEvidence } from "./proved-entries.ts";
import { Roster, type VerifiedStatement } from "./roster.ts";

export interface Authority {
  root: TrustRoot;
  logKey: LogKey;
  checkpoint: Checkpoint;
  /** By hash. */
  statements: Map<string, VerifiedStatement>;
}

/**
 * Traces every statement in the evidence to the fingerprint, through the passkeys and roles of its moment.
 * It cannot tell that a removal was left out: only a whole export shows that.
 */
export async function verifyAuthority(evidence: Evidence, fingerprint: string): Promise<Authority> {
  const { rootEntry, logKey, checkpoint, prove } = await openEvidence(evidence, fingerprint);
  const roster = new Roster(rootEntry);
  const statements = new Map<string, VerifiedStatement>();
  for (const [position, { index }] of evidence.entries.entries()) {
    const entry = prove(position);
    roster.applyRemoval(entry);
    if (entry.type !== "statement") continue;
    const verified = await roster.admit(entry, index);
    statements.set(verified.hash, verified);
  }
  return { root: rootEntry.root, logKey, checkpoint, statements };
}
