import { fingerprintOf, SaysoError } from "@sayso/protocol";
import { parseLogKey } from "../log/log-key.ts";
import { verifyReceipt } from "../log/receipt.ts";
import { conclude } from "./conclude.ts";
import { pinRoots, type VerifyOptions } from "./options.ts";
import type { Report } from "./report.ts";
import { Tally } from "./tally.ts";

/** A receipt as the agent got it. It shows what the service decided, and nothing of who allowed it. */
export async function verifyBareReceipt(text: string, options: VerifyOptions): Promise<Report> {
  if (!options.root) {
    throw new SaysoError(
      "evidence_needed",
      "This is a bare receipt, which holds no log key. Download the decision's evidence from the audit screen, " +
        "or run sayso verify with --trust and the saved answer of /v1/trust.",
    );
  }
  const roots = pinRoots([{ index: null, fingerprint: fingerprintOf(options.root) }], options);
  const logKey = parseLogKey(options.root.logKey);
  const { entry, index, checkpoint } = await verifyReceipt(text, logKey);
  if (entry.type !== "decision") throw new SaysoError("invalid_receipt", "The receipt is not for a decision.");
  const tally = new Tally(false, options.call);
  tally.addFinding(index, entry, { agentName: entry.agentId, approvedBy: [], notReplayed: "receiptOnly" });
  return conclude({ kind: "receipt", entries: 1, roots, logKey, checkpoint, tally }, options);
}
