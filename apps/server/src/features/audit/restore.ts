import { type EntryOf, parseEntry } from "@sayso/protocol";
import type { RestoreStatus } from "@sayso/protocol/api";
import { evidenceFor } from "../../core/evidence.ts";
import type { AuditService } from "./service.ts";

export function restoreStatus(service: AuditService): RestoreStatus {
  const index = service.stores.log.newestEntryIndex("restored");
  if (index === undefined) return { restore: null };
  const { time, backupTime } = parseEntry(service.log.entry(index)) as EntryOf<"restored">;
  const signedAt = service.stores.log.newestStatement("restore")?.index ?? -1;
  const acknowledgement = signedAt > index ? evidenceFor(service, [signedAt]) : null;
  return { restore: { restoredAt: time, backupTime, acknowledgement } };
}
