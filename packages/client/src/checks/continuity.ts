import { SaysoError } from "@sayso/protocol";
import { type Checkpoint, decodeHash, decodeProof, verifyConsistency } from "@sayso/verify/log";
import type { MandateVersion, Seen } from "../memory/history.ts";
import type { Parts } from "../parts.ts";

function rewritten(what: string): SaysoError {
  return new SaysoError(
    "history_rewritten",
    `Sayso's history has changed: ${what}. If a backup was restored, an admin must acknowledge that with a passkey ` +
      "in the web app. If not, the service may have been tampered with.",
  );
}

export function checkNoOlderMandate({ mandate: newest }: Seen, offered: MandateVersion | null): void {
  if (!newest || offered?.hash === newest.hash || (offered && offered.version > newest.version)) return;
  const which = offered?.version === newest.version ? "a different" : "the older";
  const offer = offered ? `${which} version ${offered.version}` : "none";
  throw rewritten(
    `this machine has seen version ${newest.version} of the mandate, and the service now offers ${offer}`,
  );
}

export function checkLogContinues({ head }: Seen, checkpoint: Checkpoint, proof: string[] = []): void {
  if (!head) return;
  if (checkpoint.size < head.size) {
    throw rewritten(`its log was rolled back from ${head.size} entries to ${checkpoint.size}`);
  }
  try {
    verifyConsistency(head, checkpoint, decodeProof(proof, "bad_consistency_proof"));
  } catch {
    throw rewritten(`its log has forked, and does not continue the ${head.size} entries that this machine has seen`);
  }
}

/** Goes back in history if an admin's passkey says so, in a statement made after all that was seen and not yet used. */
export async function acceptRestore(
  { service, signed, memory }: Parts,
  seen: Seen,
  signal?: AbortSignal,
): Promise<boolean> {
  const { history } = memory;
  const { restore } = await service.agent(signal);
  const verified = restore ? await signed.statement(restore, signal) : undefined;
  // Another call or process has accepted one meanwhile.
  if (history.current().era > seen.era) return true;
  if (verified?.statement.type !== "restore" || verified.grant.role !== "admin") return false;
  const { content, issuedAt } = verified.statement;
  if (history.hasUsedRestore(verified.hash) || Date.parse(issuedAt) < (seen.head?.time ?? 0)) return false;
  const root = decodeHash(content.treeRoot, "invalid_statement");
  history.goBack(verified.hash, { size: content.treeSize, root, time: Math.min(Date.parse(issuedAt), Date.now()) });
  return true;
}
