import { fingerprintOf, parseEntry, SaysoError, sha256Hex, type Trust } from "@sayso/protocol";
import type { RestoreStatus } from "@sayso/protocol/api";
import { decodeProof, parseLogKey, type TreeHead, verifyCheckpoint, verifyConsistency } from "@sayso/verify";
import { api, hasCode, withQuery } from "../api/index.ts";
import { type Memory, recall, remember } from "./memory.ts";

export type Testimony =
  | { state: "sound"; size: number }
  /** The log goes on, but under a root that no passkey vouches for. */
  | { state: "recovered"; fingerprint: string }
  | { state: "other_log" | "unproved"; saw: Memory }
  | { state: "rewritten"; saw: Memory; sawSize: number; size: number; shown: string };

export interface Observation {
  testimony: Testimony;
  restore: RestoreStatus["restore"];
}

/** Throws if the service does not answer, and is false if its answer is no proof. */
async function continues(older: TreeHead, newer: TreeHead): Promise<boolean> {
  const path = withQuery("/v1/consistency", { from: older.size, to: newer.size });
  const { proof } = older.size < newer.size ? await api.get<{ proof: string[] }>(path) : { proof: [] };
  try {
    verifyConsistency(older, newer, decodeProof(proof, "bad_consistency_proof"));
    return true;
  } catch {
    return false;
  }
}

/** Whether an admin has signed for going back to a tree which `head` continues. */
async function isExcused(saw: Memory, head: TreeHead, restore: Observation["restore"]): Promise<boolean> {
  if (!restore?.acknowledgement) return false;
  // Needed only after a restore, so it stays out of every other visit's download.
  const { acknowledgedBackup } = await import("./excuse.ts");
  const backup = await acknowledgedBackup(saw, restore.acknowledgement);
  return backup !== undefined && continues(backup, head);
}

function acknowledgementHash(restore: Observation["restore"]): string | undefined {
  const text = restore?.acknowledgement?.entries.at(-1)?.entry;
  const entry = text === undefined ? undefined : parseEntry(text);
  return entry?.type === "statement" ? sha256Hex(entry.statement) : undefined;
}

async function testify(
  saw: Memory | undefined,
  trust: Trust,
  note: string,
  restore: Observation["restore"],
): Promise<Testimony> {
  if (!trust.root) throw new SaysoError("invalid_entry", "The service names no root.");
  const now = { fingerprint: fingerprintOf(trust.root), logKey: trust.root.logKey, checkpoint: note };
  const key = parseLogKey((saw ?? now).logKey);
  const head = await verifyCheckpoint(note, key).catch((error) => (saw ? undefined : Promise.reject(error)));
  if (!head) return { state: "other_log", saw: saw as Memory };
  if (saw) {
    const seen = await verifyCheckpoint(saw.checkpoint, key);
    const isSound = (await continues(seen, head)) || (await isExcused(saw, head, restore));
    if (!isSound) return { state: "rewritten", saw, sawSize: seen.size, size: head.size, shown: note };
    if (now.fingerprint !== saw.fingerprint) return { state: "recovered", fingerprint: now.fingerprint };
  }
  // Another tab may have seen a later checkpoint meanwhile.
  const isNews = note !== saw?.checkpoint && recall()?.checkpoint === saw?.checkpoint;
  if (isNews) remember({ ...now, restore: acknowledgementHash(restore) ?? saw?.restore });
  return { state: "sound", size: head.size };
}

async function restoreStatus(): Promise<Observation["restore"]> {
  const { restore } = await api.get<RestoreStatus>("/v1/audit/restore").catch((error) => {
    if (hasCode(error, "unreachable", "sign_in_required")) throw error;
    return { restore: null };
  });
  return restore;
}

/** A service whose disk was rolled back learns of it only from those who saw more. */
async function showLostCheckpoint({ checkpoint }: Memory): Promise<void> {
  // The alarm does not depend on the answer, and the next look tries again.
  await api.post("/v1/checkpoint", { checkpoint }).catch(() => {});
}

/** Compares the log with what this browser saw last, and moves its memory on only over a proof. */
export async function observe(): Promise<Observation> {
  const saw = recall();
  // The checkpoint comes second, so that it holds whatever this answer tells of.
  const restore = await restoreStatus();
  let testimony: Testimony;
  try {
    const [trust, note] = await Promise.all([api.get<Trust>("/v1/trust"), api.get<string>("/v1/checkpoint")]);
    testimony = await testify(saw, trust, note, restore);
  } catch (error) {
    if (!saw) throw error;
    return { testimony: { state: "unproved", saw }, restore };
  }
  if (testimony.state !== "rewritten") return { testimony, restore };
  await showLostCheckpoint(testimony.saw);
  return { testimony, restore: await restoreStatus().catch(() => restore) };
}
