import { encodeBytes, parseEntry, SaysoError } from "@sayso/protocol";
import { requireAdmin } from "../access/rights.ts";
import type { Planner } from "./plan.ts";

/** The tree that the backup held ends just before the `restored` entry. */
export const planRestore: Planner<"restore"> = ({ stores, log }, person) => {
  requireAdmin(person.grant);
  const treeSize = stores.log.newestEntryIndex("restored");
  if (treeSize === undefined) throw new SaysoError("conflict", "The log records no restore from a backup.");
  return {
    content: {
      treeSize,
      treeRoot: encodeBytes(log.rootAt(treeSize), "base64"),
      restoredAt: parseEntry(log.entry(treeSize)).time,
    },
    // Clients and phones read it from the log.
    carryOut() {},
  };
};
