// Following the log forward. Entries are numbered without gaps and never move, so a cursor outlasts any restart.
import { SaysoError } from "@sayso/protocol";
import type { Feed } from "@sayso/protocol/api";
import { cursorAt } from "@sayso/verify/log";
import { activityView } from "./activity.ts";
import type { AuditService } from "./service.ts";

export function cursorOf({ log }: AuditService, size: number): string {
  return cursorAt(size, log.rootAt(size));
}

/** The index at which to go on. After a restore the same index would be another entry, so its cursor is refused. */
export function indexAt(service: AuditService, cursor: string): number {
  const { head, restore } = service.log;
  const index = Number.parseInt(cursor, 10);
  if (index <= head.size && (!cursor.includes("-") || cursor === cursorOf(service, index))) return index;
  const advice = restore
    ? ` A restore took the log back to ${restore.index} entries: to go on from there, use cursor=${restore.index}.`
    : "";
  throw new SaysoError(
    "history_rewritten",
    `The log does not continue the ${index} entries that this cursor has seen.${advice}`,
  );
}

export function decisionFeed(service: AuditService, cursor: string, limit: number): Feed {
  const rows = service.stores.decisions.from(indexAt(service, cursor), limit + 1);
  const following = rows[limit];
  return {
    items: rows.slice(0, limit).map((row) => activityView(service, row)),
    next: cursorOf(service, following?.index ?? service.log.head.size),
    more: following !== undefined,
  };
}
