import { acknowledgesLossOf, decodeHash } from "@sayso/verify/log";
import type { HistorySnapshot } from "../memory/history.ts";
import type { GateResources } from "./resources.ts";

/**
 * The service's history does not continue `known`. True if an admin's passkey has acknowledged that, in which case
 * this machine goes back too. Otherwise the service is shown what it has lost, so that it tells the admins.
 */
export async function followRestore(
  resources: GateResources,
  known: HistorySnapshot,
  signal?: AbortSignal,
): Promise<boolean> {
  if (await acceptAcknowledgement(resources, known, signal)) return true;
  for (const note of resources.memory.history.signedCheckpoints()) {
    // The call is blocked whether or not the service listens.
    await resources.service.showCheckpoint(note, signal).catch(() => {});
  }
  return acceptAcknowledgement(resources, known, signal);
}

/** It counts once, and only for a restore that the log places after everything this machine has seen. */
async function acceptAcknowledgement(
  { service, signatures, memory: { history } }: GateResources,
  known: HistorySnapshot,
  signal: AbortSignal | undefined,
): Promise<boolean> {
  const { restore } = await service.agent(signal);
  const verified = restore ? await signatures.statement(restore, signal) : undefined;
  // Another call or process has accepted one meanwhile.
  if (history.current().era > known.era) return true;
  if (verified?.statement.type !== "restore" || verified.grant.role !== "admin") return false;
  const { content } = verified.statement;
  if (history.hasUsedRestore(verified.hash)) return false;
  if (!acknowledgesLossOf(content, { restoredAt: history.lastRestoredAt() })) return false;
  const head = { size: content.treeSize, root: decodeHash(content.treeRoot, "invalid_statement") };
  history.goBack(verified.hash, head, content.restoredAt);
  return true;
}
