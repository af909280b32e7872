import { isoTime, visibleText } from "@sayso/protocol";
import type { Losses, RestorePlan } from "@sayso/server/backup";
import { counted } from "../shared/words.ts";

const UNKNOWN_LOSSES = `Whatever happened after the backup is undone, and cannot be listed here. A key, mandate, passkey or
    person that was revoked since then works again, and a later freeze is lifted.`;

function lossLines(losses: Losses): string[] {
  if (losses.kind !== "same_service") {
    const before = {
      no_data: [],
      unreadable: ["The present database cannot be read. It is set aside."],
      other_service: [
        "The present data is ANOTHER service's. It is set aside, and its passkeys and agent keys stop working.",
      ],
    };
    return [...before[losses.kind], UNKNOWN_LOSSES];
  }
  const lost = `The log goes back by ${counted(losses.entries, "entry", "entries")}. The present database is set aside.`;
  if (losses.undone.length === 0) return [lost, "Nothing was revoked, removed or frozen after the backup."];
  const undone = losses.undone.map(({ time, what }) => `\n      ${time}  ${visibleText(what)}`).join("");
  return [lost, `These are UNDONE. What was revoked or removed works again, until you repeat them:${undone}`];
}

export function explainPlan({ time, sealed, entries, fingerprint, openRequests, losses }: RestorePlan): string {
  const effects = [
    ...lossLines(losses),
    "Limits forget what was spent after the backup.",
    `Open requests and unused approvals end (${openRequests} in all), as do sign-ins and enrolment links.`,
    "Clients and phones that saw the later log refuse this one, until an admin acknowledges the restore with a passkey.",
  ];
  return [
    `The backup is sound: ${counted(entries, "log entry", "log entries")}, as of ${isoTime(time)}.`,
    fingerprint ? `Fingerprint: ${fingerprint}` : "Nobody had enrolled yet.",
    ...(sealed
      ? []
      : ["It is a bare database with no checksum. A copy of a running service's file lacks the newest entries."]),
    "",
    "Restoring it goes back in history:",
    ...effects.map((effect) => `  - ${effect}`),
    "",
  ].join("\n");
}
