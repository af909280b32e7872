import { encodeBytes, parseEntry, SaysoError } from "@sayso/protocol";
import { requireAdmin } from "../agents/rights.ts";
import { newestEntryIndex } from "../log/store.ts";
import type { Planner } from "./plan.ts";

/** The tree that the backup held ends just before the `restored` entry. */
export const planRestore: Planner<"restore"> = ({ db, log }, person) => {
  requireAdmin(person.grant);
  const treeSize = newestEntryIndex(db, "restored");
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
