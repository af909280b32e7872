import { decodeBytes, decodeUtf8, type Entry, encodeBytes, parseEntry, SaysoError, utf8Bytes } from "@sayso/protocol";
import { type Checkpoint, verifyCheckpoint } from "./checkpoint.ts";
import type { LogKey } from "./log-key.ts";
import { decodeCount, decodeProof, encodeProof, verifyInclusion } from "./proofs.ts";
import { leafHash } from "./tree.ts";

export const RECEIPT_HEADER = "c2sp.org/tlog-proof@v1";

/** A C2SP tlog-proof whose `extra` is the log entry. Nothing in it is trusted before `verifyReceipt`. */
export interface Receipt {
  entry: string;
  index: number;
  proof: Uint8Array[];
  checkpoint: string;
}

export interface VerifiedReceipt {
  entry: Entry;
  index: number;
  checkpoint: Checkpoint;
}

export function formatReceipt({ entry, index, proof, checkpoint }: Receipt): string {
  const extra = encodeBytes(utf8Bytes(entry), "base64");
  return [RECEIPT_HEADER, `extra ${extra}`, `index ${index}`, ...encodeProof(proof), "", checkpoint].join("\n");
}

export function parseReceipt(text: string): Receipt {
  const split = text.indexOf("\n\n");
  const [header, extra, index, ...hashes] = text.slice(0, Math.max(split, 0)).split("\n");
  const entry = extra?.startsWith("extra ") ? decodeBytes(extra.slice("extra ".length), "base64") : undefined;
  if (header !== RECEIPT_HEADER || !entry || !index?.startsWith("index ")) {
    throw new SaysoError("invalid_receipt", "The receipt is not a tlog-proof that carries its entry.");
  }
  return {
    entry: decodeUtf8(entry),
    index: decodeCount(index.slice("index ".length), "invalid_receipt"),
    proof: decodeProof(hashes, "invalid_receipt"),
    checkpoint: text.slice(split + 2),
  };
}

/** Proves that the log's key signed a tree with this entry in it. What the entry says is for the caller to check. */
export async function verifyReceipt(text: string, key: LogKey): Promise<VerifiedReceipt> {
  const { entry, index, proof, checkpoint: note } = parseReceipt(text);
  const checkpoint = await verifyCheckpoint(note, key);
  verifyInclusion(leafHash(entry), index, proof, checkpoint);
  return { entry: parseEntry(entry), index, checkpoint };
}
