import { type Entry, type EntryType, parseEntry, parseStatement } from "@sayso/protocol";
import { nameInSubject } from "../core/log/notices.ts";
import type { Connection } from "../storage/sqlite.ts";
import { entriesFrom, logName, namesIn, newestEntry, newestRestoreTime, subtreesAt, withDatabase } from "./store.ts";

/** What restoring does to the data that is there now. */
export type Losses =
  | { kind: "no_data" | "unreadable" | "other_service" }
  | { kind: "same_service"; entries: number; restoredAt: number; undone: { time: string; what: string }[] };

const PROTECTIONS: EntryType[] = [
  "root",
  "statement",
  "agent_revoked",
  "agent_key_rotated",
  "mandate_revoked",
  "freeze",
  "person_removed",
  "passkey_removed",
  "erasure",
  "notice",
];

function describe(entry: Entry, names: Map<string, string>): string | undefined {
  const named = (id: string): string => `"${names.get(id) ?? id}"`;
  switch (entry.type) {
    case "root":
      return "A recovery ended every earlier passkey and agent key";
    case "agent_revoked":
      return `The agent ${named(entry.agentId)} was revoked`;
    case "agent_key_rotated":
      return `The key of ${named(entry.agentId)} was replaced`;
    case "mandate_revoked":
      return `The mandate of ${named(entry.agentId)} was revoked`;
    case "freeze":
      return entry.agentId ? `The agent ${named(entry.agentId)} was frozen` : "All agents were frozen";
    case "person_removed":
      return `${named(entry.personId)} was removed`;
    case "passkey_removed":
      return `The passkey ${named(entry.passkeyId)} was removed`;
    case "erasure":
      return entry.by ? "Calls were erased" : undefined;
    case "notice":
      return entry.event === "token_revoked"
        ? `The service token "${nameInSubject(entry.subject)}" was revoked`
        : undefined;
    case "statement": {
      const { type, content } = parseStatement(entry.statement);
      if (type === "mandate" && "agents" in content)
        return `One mandate was signed for ${content.agents.length} agents`;
      if (type === "mandate" && "agentId" in content)
        return `Version ${content.version} of the mandate of "${content.agentName}" was signed`;
      return type === "role" ? `The role of "${content.personName}" was changed` : undefined;
    }
    default:
      return undefined;
  }
}

/** The two logs may have forked at an earlier restore. Entries hold their time, so once apart they stay apart. */
function sharedLength(current: Connection, backup: Connection, atMost: number): number {
  let [low, high] = [0, atMost];
  while (low < high) {
    const middle = (low + high) >>> 1;
    const theirs = subtreesAt(backup, middle);
    if (theirs && subtreesAt(current, middle)?.equals(theirs)) low = middle + 1;
    else high = middle;
  }
  return low;
}

export function lossesOf(currentFile: string, backup: Connection): Losses {
  try {
    return withDatabase(currentFile, { readonly: true }, (current): Losses => {
      const size = (newestEntry(current)?.index ?? -1) + 1;
      if (size === 0) return { kind: "no_data" };
      if (logName(current) !== logName(backup)) return { kind: "other_service" };
      const shared = sharedLength(current, backup, size);
      const names = namesIn(current);
      const undone = Array.from(entriesFrom(current, shared, PROTECTIONS), parseEntry).flatMap((entry) => {
        const what = describe(entry, names);
        return what ? [{ time: entry.time, what }] : [];
      });
      return { kind: "same_service", entries: size - shared, restoredAt: newestRestoreTime(current), undone };
    });
  } catch {
    // Damage is the usual reason to restore.
    return { kind: "unreadable" };
  }
}
