// The log goes back in two ways: `sayso restore` says so itself, while a rolled-back disk is noticed only when someone
// shows a checkpoint from the history that was lost. Both end in the same `restored` entry, for an admin to acknowledge.
import { type CheckpointStanding, encodeBytes, equalBytes, isoTime, parseEntry, SaysoError } from "@sayso/protocol";
import { verifyCheckpoint } from "@sayso/verify/log";
import type { Core } from "./core.ts";
import { closeRequest } from "./requests/lifecycle.ts";

const ROLLBACK_NOTICE = "rollback_detected";

export interface Restore {
  /** Of the `restored` entry, and so the size of the tree that the log went back to. */
  index: number;
  restoredAt: string;
  /** No later than this was the data copied. */
  backupTime: string;
  /** Nobody ran `sayso restore`: a lost checkpoint showed it. */
  detected: boolean;
  /** The log index of an admin's `restore` statement. */
  acknowledgedAt: number | undefined;
}

export function newestRestore({ stores, log }: Core): Restore | undefined {
  const index = log.restore?.index;
  const entry = index === undefined ? undefined : parseEntry(log.entry(index));
  if (index === undefined || entry?.type !== "restored") return undefined;
  const nextText = stores.log.readEntry(index + 1);
  const next = nextText === undefined ? undefined : parseEntry(nextText);
  const signedAt = stores.log.newestStatement("restore")?.index ?? -1;
  return {
    index,
    restoredAt: entry.time,
    backupTime: entry.backupTime,
    detected: next?.type === "notice" && next.event === ROLLBACK_NOTICE,
    acknowledgedAt: signedAt > index ? signedAt : undefined,
  };
}

interface Loss {
  backupTime: number;
  /** The `restoredAt` of the lost history, as far as it is known. */
  lostRestoredAt: number;
  detected: boolean;
}

/** From within a write job. Nothing that is open is known to be unused, so all of it ends. */
export function recordRestore(core: Core, { backupTime, lostRestoredAt, detected }: Loss): void {
  const { stores, log } = core;
  const now = core.clock();
  stores.links.deleteAll();
  // The log starts with its root.
  if (!stores.log.currentRoot()) return;
  // Clients put restores in order by this time, so it rises even if the clock does not.
  const restoredAt = Math.max(now, (log.restore?.time ?? 0) + 1, lostRestoredAt + 1);
  log.append({ type: "restored", backupTime: isoTime(backupTime) }, restoredAt);
  if (detected) log.append({ type: "notice", by: null, event: ROLLBACK_NOTICE }, now);
  for (const request of stores.requests.open()) closeRequest(core, request, "restored", now);
}

/** Anyone may show one, since only the log's own key can make a checkpoint that the log does not hold. */
export async function examineCheckpoint(core: Core, note: string): Promise<CheckpointStanding> {
  const { log } = core;
  const shown = await verifyCheckpoint(note, log.key).catch((error: Error) => {
    throw new SaysoError("invalid_input", error.message);
  });
  if (shown.size <= log.head.size && equalBytes(log.rootAt(shown.size), shown.root)) return { standing: "continued" };
  // A checkpoint from before the newest restore tells of a loss that is on record already.
  const isNews = (): boolean => shown.restoredAt >= (log.restore?.time ?? 0) && log.head.size > 0;
  if (isNews()) await core.writer.write(() => isNews() && recordRollback(core, shown.restoredAt));
  return { standing: "lost" };
}

function recordRollback(core: Core, lostRestoredAt: number): void {
  const { log } = core;
  const backupTime = Date.parse(parseEntry(log.entry(log.head.size - 1)).time);
  recordRestore(core, { backupTime, lostRestoredAt, detected: true });
  core.events.announce("rolledBack", undefined);
}

/** A client that saw a lost history runs nothing, so its call must use up no approval and no limit. */
export function refuseLostHistory(core: Core, agentId: string, since = 0, sinceRoot?: string): void {
  const { log } = core;
  const isLost =
    since > log.head.size ||
    (sinceRoot === undefined
      ? sawPastRestore(core, agentId, since)
      : encodeBytes(log.rootAt(since), "base64") !== sinceRoot);
  if (!isLost) return;
  throw new SaysoError(
    "history_rewritten",
    `Sayso's history has changed: its log does not continue the ${since} entries that this machine has seen. ` +
      "If a backup was restored or its disk was rolled back, an admin must acknowledge that with a passkey in the " +
      "web app. If not, the service may have been tampered with.",
  );
}

/** First-release clients send no root. They learn sizes only from receipts, and this agent has had none that late. */
function sawPastRestore(core: Core, agentId: string, since: number): boolean {
  const index = core.log.restore?.index ?? Number.POSITIVE_INFINITY;
  if (since <= index || (core.stores.decisions.newestIndex(agentId) ?? 0) > index) return false;
  return newestRestore(core)?.acknowledgedAt === undefined;
}
