import type { RestoreStatus } from "@sayso/protocol/api";
import { evidenceFor } from "../../core/evidence.ts";
import { newestRestore } from "../../core/restores.ts";
import type { AuditService } from "./service.ts";

export function restoreStatus(service: AuditService): RestoreStatus {
  const restore = newestRestore(service);
  if (!restore) return { restore: null };
  const { restoredAt, backupTime, detected, acknowledgedAt } = restore;
  const acknowledgement = acknowledgedAt === undefined ? null : evidenceFor(service, [acknowledgedAt]);
  return { restore: { restoredAt, backupTime, detected, acknowledgement } };
}
