import type { Evidence } from "@sayso/protocol";
import { acknowledgesLossOf, decodeHash, restoredAtOf, type TreeHead, verifyAuthority } from "@sayso/verify";
import type { Memory } from "./memory.ts";

/** The tree that an admin has signed for going back to, if that signature is news to this browser. */
export async function acknowledgedBackup(saw: Memory, evidence: Evidence): Promise<TreeHead | undefined> {
  const authority = await verifyAuthority(evidence, saw.fingerprint).catch(() => undefined);
  const newest = [...(authority?.statements.values() ?? [])].at(-1);
  if (newest?.statement.type !== "restore") return undefined;
  const { content } = newest.statement;
  // An old acknowledgement must not excuse every later rewrite.
  const isNews = acknowledgesLossOf(content, { restoredAt: restoredAtOf(saw.checkpoint) });
  if (!isNews || newest.hash === saw.restore) return undefined;
  return { size: content.treeSize, root: decodeHash(content.treeRoot, "invalid_statement") };
}
