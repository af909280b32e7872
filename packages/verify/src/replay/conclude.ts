import { SaysoError } from "@sayso/protocol";
import type { Checkpoint } from "../log/checkpoint.ts";
import type { LogKey } from "../log/log-key.ts";
import type { VerifyOptions } from "./options.ts";
import type { Report } from "./report.ts";
import { checkSince, sizeClaimedBy } from "./since.ts";
import type { Tally } from "./tally.ts";

interface Proved extends Pick<Report, "kind" | "entries" | "roots"> {
  logKey: LogKey;
  checkpoint: Checkpoint;
  tally: Tally;
  /** The tree's root at the size of `options.since`, where the file gives it. */
  rootAtSince?: Uint8Array;
}

/** Answers the questions of `since` and `call` about a file that has verified. */
export async function conclude(proved: Proved, options: VerifyOptions): Promise<Report> {
  const { kind, entries, roots, logKey, checkpoint, tally } = proved;
  const { note, size, root } = checkpoint;
  const isSameSize = options.since !== undefined && sizeClaimedBy(options.since) === size;
  const since = await checkSince(options.since, logKey, size, isSameSize ? root : proved.rootAtSince);
  if (options.call && tally.totals.findings.length === 0) {
    throw new SaysoError("call_not_found", `The ${kind} is genuine, but holds no decision on this call.`);
  }
  return { v: 1, ok: true, kind, checkpoint: note, logSize: size, since, entries, roots, ...tally.totals };
}
