import type { Evidence } from "@sayso/protocol";
import { decodeHash, type TreeHead, verifyAuthority } from "@sayso/verify";
import type { Memory } from "./memory.ts";

const CLOCK_SKEW_MS = 5 * 60_000;

/** The tree that an admin has signed for going back to, if that signature is news to this browser. */
export async function acknowledgedBackup(saw: Memory, evidence: Evidence): Promise<TreeHead | undefined> {
  const authority = await verifyAuthority(evidence, saw.fingerprint).catch(() => undefined);
  const newest = [...(authority?.statements.values() ?? [])].at(-1);
  if (newest?.statement.type !== "restore") return undefined;
  const { issuedAt, content } = newest.statement;
  // An old acknowledgement must not excuse every later rewrite.
  if (newest.hash === saw.restore || Date.parse(issuedAt) < saw.seenAt - CLOCK_SKEW_MS) return undefined;
  return { size: content.treeSize, root: decodeHash(content.treeRoot, "invalid_statement") };
}
