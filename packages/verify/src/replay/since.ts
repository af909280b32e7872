import { equalBytes, isJsonObject, parseJson, SaysoError } from "@sayso/protocol";
import { verifyCheckpoint } from "../log/checkpoint.ts";
import type { LogKey } from "../log/log-key.ts";

/** A checkpoint as people save or paste it, or a JSON object that has one under `checkpoint`. */
export function readCheckpointText(saved: string): string {
  const value = saved.trimStart().startsWith("{") ? parseJson(saved) : undefined;
  const note = isJsonObject(value) && typeof value.checkpoint === "string" ? value.checkpoint : saved;
  const lines = note.trim().split(/\r\n?|\n/);
  return lines.map((line) => `${line.trim()}\n`).join("");
}

/** Only says where to take the tree's root. `checkSince` verifies the note, once the log key is known. */
export function sizeClaimedBy(note: string): number {
  return Number(note.split("\n")[1]);
}

/** Gives the size of the earlier checkpoint, once it is proved that the log only grew from it. */
export async function checkSince(
  note: string | undefined,
  logKey: LogKey,
  logSize: number,
  rootAtThatSize: Uint8Array | undefined,
): Promise<number | null> {
  if (note === undefined) return null;
  const { size, root } = await verifyCheckpoint(note, logKey).catch((error: SaysoError) => {
    throw new SaysoError(error.code, error.message.replace("The checkpoint", "The earlier checkpoint"));
  });
  if (size > logSize) {
    const why = "Either this file is the older of the two, or history was cut back.";
    throw new SaysoError("history_rewritten", `The log has ${logSize} entries, but the checkpoint has ${size}. ${why}`);
  }
  if (!rootAtThatSize) {
    throw new SaysoError("export_needed", "Only a whole export can be compared with an earlier checkpoint.");
  }
  if (!equalBytes(root, rootAtThatSize)) {
    throw new SaysoError("history_rewritten", `The first ${size} entries are not those of the earlier checkpoint.`);
  }
  return size;
}
