import { type Entry, type EntryOf, type Evidence, fingerprintOf, parseEntry, SaysoError } from "@sayso/protocol";
import { type Checkpoint, verifyCheckpoint } from "../log/checkpoint.ts";
import { type LogKey, parseLogKey } from "../log/log-key.ts";
import { decodeProof, verifyInclusion } from "../log/proofs.ts";
import { leafHash } from "../log/tree.ts";

type Item = Evidence["entries"][number];

/** Evidence whose first entry is the fingerprint's root, and whose checkpoint that root's log key signed. */
export interface OpenedEvidence {
  rootEntry: EntryOf<"root">;
  logKey: LogKey;
  checkpoint: Checkpoint;
  /** Proves the item at this position of `entries`, and that it comes after the one before. */
  prove(position: number): Entry;
}

export async function openEvidence(evidence: Evidence, fingerprint: string): Promise<OpenedEvidence> {
  const [first] = evidence.entries;
  const rootEntry = first && parseEntry(first.entry);
  if (rootEntry?.type !== "root") throw malformed("it does not start with a root entry");
  if (fingerprintOf(rootEntry.root) !== fingerprint) throw otherFingerprint();
  const logKey = parseLogKey(rootEntry.root.logKey);
  const checkpoint = await verifyCheckpoint(evidence.checkpoint, logKey);
  return {
    rootEntry,
    logKey,
    checkpoint,
    prove(position) {
      const item = evidence.entries[position] as Item;
      if (item.index <= (evidence.entries[position - 1]?.index ?? -1)) throw malformed("its entries are out of order");
      verifyInclusion(leafHash(item.entry), item.index, decodeProof(item.proof, "invalid_evidence"), checkpoint);
      const entry = parseEntry(item.entry);
      if (position > 0 && entry.type === "root") throw malformed("it holds a second root entry");
      return entry;
    },
  };
}

export function otherFingerprint(): SaysoError {
  return new SaysoError("fingerprint_mismatch", "This comes from a service with another fingerprint.");
}

function malformed(why: string): SaysoError {
  return new SaysoError("invalid_evidence", `The evidence is malformed: ${why}.`);
}
