import { type EntryOf, parseEntry } from "@sayso/protocol";
import type { RestoreStatus } from "@sayso/protocol/api";
import { evidenceFor } from "../log/evidence.ts";
import { newestEntryIndex, newestStatement } from "../log/store.ts";
import type { Service } from "../service.ts";

export function restoreStatus(service: Service): RestoreStatus {
  const index = newestEntryIndex(service.db, "restored");
  if (index === undefined) return { restore: null };
  const { time, backupTime } = parseEntry(service.log.entry(index)) as EntryOf<"restored">;
  const signedAt = newestStatement(service.db, "restore")?.index ?? -1;
  const acknowledgement = signedAt > index ? evidenceFor(service, [signedAt]) : null;
  return { restore: { restoredAt: time, backupTime, acknowledgement } };
}
