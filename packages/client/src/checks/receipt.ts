import { type DecisionAnswer, type EntryOf, SaysoError } from "@sayso/protocol";
import { verifyReceipt } from "@sayso/verify/log";
import type { Seen } from "../memory/history.ts";
import type { Parts } from "../parts.ts";
import { checkLogContinues } from "./continuity.ts";

export type Decision = EntryOf<"decision">;

export interface Asked {
  callHash: string;
  nonce: string;
  seen: Seen;
}

function mismatch(what: string): SaysoError {
  const advice = "Something between this machine and the service may be replaying answers.";
  return new SaysoError("receipt_mismatch", `Sayso's receipt ${what}. ${advice}`);
}

/** The logged decision on this very question, in a log that continues the one seen before. */
export async function checkReceipt(
  { key, signed, memory }: Parts,
  { callHash, nonce, seen }: Asked,
  answer: DecisionAnswer,
  signal: AbortSignal,
): Promise<Decision> {
  if (answer.receipt === undefined) throw new SaysoError("invalid_receipt", "Sayso's answer has no receipt.");
  const { entry, checkpoint } = await verifyReceipt(answer.receipt, await signed.logKey(signal));
  if (entry.type !== "decision") throw mismatch("is not for a decision");
  if (entry.agentId !== key.agentId) throw mismatch("is for another agent");
  if (entry.callHash !== callHash) throw mismatch("is for another call");
  if (entry.nonce !== nonce) throw mismatch("is for an earlier attempt");
  if (entry.verdict !== answer.decision) throw mismatch(`does not say "${answer.decision}"`);
  checkLogContinues(seen, checkpoint, answer.consistency);
  memory.history.sawCheckpoint(seen, { ...checkpoint, time: Math.min(Date.parse(entry.time), Date.now()) });
  return entry;
}
