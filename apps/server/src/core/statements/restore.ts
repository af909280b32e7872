import { encodeBytes, SaysoError } from "@sayso/protocol";
import { requireAdmin } from "../access/rights.ts";
import { newestRestore } from "../restores.ts";
import type { Planner } from "./plan.ts";

/** The tree that the backup held ends just before the `restored` entry. Clients and phones read this from the log. */
export const planRestore: Planner<"restore"> = (core, person) => {
  requireAdmin(person.grant);
  const restore = newestRestore(core);
  if (!restore) throw new SaysoError("conflict", "The log records no restore from a backup.");
  const { index, restoredAt, detected } = restore;
  return {
    content: { treeSize: index, treeRoot: encodeBytes(core.log.rootAt(index), "base64"), restoredAt },
    carryOut() {
      // A rollback revives sign-ins that had ended. They were left until now, so that the open pages could warn.
      if (!detected) return;
      core.stores.people.deleteOtherSignIns(person.tokenHash);
      core.events.announce("accessChanged", undefined);
    },
  };
};
