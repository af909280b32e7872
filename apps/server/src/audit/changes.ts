import { type Entry, type EntryType, idSchema, parseEntry, parseStatement, type Statement } from "@sayso/protocol";
import type { Change, Page } from "@sayso/protocol/api";
import { findAgent } from "../agents/store.ts";
import { namedPerson } from "../people/store.ts";
import type { Service } from "../service.ts";
import type { Database } from "../storage/database.ts";
import { DEFAULT_PAGE_SIZE, toPage } from "../storage/paging.ts";
import { findChanges } from "./store.ts";

const UNSIGNED_TYPES: EntryType[] = [
  "root",
  "agent_created",
  "agent_key_rotated",
  "agent_revoked",
  "mandate_revoked",
  "freeze",
  "person_removed",
  "passkey_removed",
  "erasure",
  "restored",
  "notice",
];

export function listChanges(
  { db, log }: Service,
  { cursor = log.head.size, limit = DEFAULT_PAGE_SIZE }: { cursor?: number; limit?: number },
): Page<Change> {
  const view = ({ index, personId }: { index: number; personId?: string }): Change => {
    const entry = parseEntry(log.entry(index));
    const statement = entry.type === "statement" ? parseStatement(entry.statement) : undefined;
    const by = personId ?? (entry.type === "root" ? entry.root.passkey.personId : "by" in entry ? entry.by : null);
    return {
      index,
      time: entry.time,
      type: (statement ?? entry).type,
      signed: statement !== undefined,
      by: by === null ? null : namedPerson(db, by),
      summary: statement ? statementSummary(db, statement) : entrySummary(db, entry),
    };
  };
  return toPage(findChanges(db, UNSIGNED_TYPES, cursor, limit + 1), limit, ({ index }) => index, view);
}

function agentName(db: Database, id: string | null): string {
  return id === null ? "all agents" : (findAgent(db, id)?.name ?? id);
}

function statementSummary(db: Database, { type, content }: Statement): string {
  switch (type) {
    case "mandate":
      return `Signed version ${content.version} of the mandate for ${content.agentName}`;
    case "passkey":
      return content.newPerson
        ? `Brought in ${content.newPerson.name} as an ${content.newPerson.grant.role}`
        : "Added a passkey";
    case "role":
      return `Made ${content.personName} an ${content.grant.role}`;
    case "unfreeze":
      return `Unfroze ${agentName(db, content.agentId)}`;
    default:
      return "Acknowledged a restore from a backup";
  }
}

function entrySummary(db: Database, entry: Entry): string {
  switch (entry.type) {
    case "root":
      return entry.replaces ? "Recovered the service, with a new fingerprint" : "Set up the service";
    case "agent_created":
      return `Created the agent ${entry.name}`;
    case "agent_key_rotated":
      return `Made a new key for ${agentName(db, entry.agentId)}`;
    case "agent_revoked":
      return `Revoked ${agentName(db, entry.agentId)}`;
    case "mandate_revoked":
      return `Revoked the mandate of ${agentName(db, entry.agentId)}`;
    case "freeze":
      return `Froze ${agentName(db, entry.agentId)}`;
    case "person_removed":
      return `Removed ${namedPerson(db, entry.personId).name}`;
    case "passkey_removed":
      return "Removed a passkey";
    case "erasure":
      return "callHash" in entry.scope
        ? `Erased the arguments of call ${entry.scope.callHash.slice(0, 12)}`
        : `Erased old arguments from before entry ${entry.scope.beforeIndex}`;
    case "notice": {
      const event = entry.event.replaceAll("_", " ").replace(/^./, (first) => first.toUpperCase());
      // The id of a link or channel tells a reader nothing.
      return !entry.subject || idSchema.safeParse(entry.subject).success ? event : `${event}: ${entry.subject}`;
    }
    default:
      return "Restored a backup";
  }
}
