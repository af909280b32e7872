import { concatBytes, decodeBytes, encodeBytes, equalBytes, isoTime, SaysoError, utf8Bytes } from "@sayso/protocol";
import type { LogKey } from "./log-key.ts";
import { decodeCount, decodeHash, type TreeHead } from "./proofs.ts";

// C2SP tlog-checkpoint and signed-note, both v1.0.0.

const MOST_SIGNATURES = 32;
const SIGNATURE_LINE = /^\u2014 ([^+\s]+) (\S+)$/;
const RESTORED_LINE = /^(?:[^\n]+\n){3}restored (\S+)\n/;
// biome-ignore lint/suspicious/noControlCharactersInRegex: a note may hold no control character but LF
const FORBIDDEN_IN_NOTE = /[\x00-\x09\x0b-\x1f\ud800-\udfff]/u;

export interface Checkpoint extends TreeHead {
  /** The signed note, as it was received. */
  note: string;
  /**
   * The time of the newest restore in this tree, or 0. Each restore gets a later time than the one before, whatever
   * the clock says, so this puts in order histories that cannot be compared by their entries.
   */
  restoredAt: number;
}

export function signCheckpoint(
  { size, root, restoredAt }: TreeHead & { restoredAt?: number },
  key: LogKey,
  sign: (data: Uint8Array) => Uint8Array,
): string {
  const extension = restoredAt ? `restored ${isoTime(restoredAt)}\n` : "";
  const text = `${key.name}\n${size}\n${encodeBytes(root, "base64")}\n${extension}`;
  return `${text}\n— ${key.name} ${encodeBytes(concatBytes(key.id, sign(utf8Bytes(text))), "base64")}\n`;
}

export async function verifyCheckpoint(note: string, key: LogKey): Promise<Checkpoint> {
  const [origin, size = "", root = "", ...extensions] = (await verifyNote(note, key)).slice(0, -1).split("\n");
  if (origin !== key.name || extensions.includes("")) throw malformed("its text is not a checkpoint of this log");
  return {
    note,
    size: decodeCount(size, "invalid_checkpoint"),
    root: decodeHash(root, "invalid_checkpoint"),
    restoredAt: restoredAtOf(note),
  };
}

/** For a note that was verified before it was stored. */
export function restoredAtOf(note: string): number {
  return Date.parse(RESTORED_LINE.exec(note)?.[1] ?? "") || 0;
}

/** Whether the restore that an admin signed for came after what was seen. An older one must excuse no later rewrite. */
export function acknowledgesLossOf(signed: { restoredAt: string }, seen: Pick<Checkpoint, "restoredAt">): boolean {
  return Date.parse(signed.restoredAt) > seen.restoredAt;
}

/** Returns the signed text. Signatures by other keys, such as witnesses, are skipped. */
async function verifyNote(note: string, key: LogKey): Promise<string> {
  const split = note.lastIndexOf("\n\n");
  if (split === -1 || !note.endsWith("\n") || FORBIDDEN_IN_NOTE.test(note)) throw malformed("it is not a signed note");
  const text = note.slice(0, split + 1);
  const lines = note.slice(split + 2, -1).split("\n");
  if (lines.length > MOST_SIGNATURES) throw malformed(`it has more than ${MOST_SIGNATURES} signatures`);
  const results: boolean[] = [];
  for (const line of lines) {
    const [, name, encoded = ""] = SIGNATURE_LINE.exec(line) ?? [];
    const signed = decodeBytes(encoded, "base64");
    if (!name || !signed || signed.length < 5) throw malformed("a signature line is damaged");
    if (name !== key.name || !equalBytes(signed.subarray(0, 4), key.id)) continue;
    results.push(await key.check(utf8Bytes(text), signed.subarray(4)));
  }
  if (results.length === 0 || results.includes(false)) {
    throw new SaysoError("bad_checkpoint_signature", "The checkpoint is not signed by this service's log key.");
  }
  return text;
}

function malformed(why: string): SaysoError {
  return new SaysoError("invalid_checkpoint", `The checkpoint is malformed: ${why}.`);
}
