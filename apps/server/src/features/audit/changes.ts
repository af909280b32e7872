import {
  type Entry,
  type EntryOf,
  type EntryType,
  freezesLiftedBy,
  type Grant,
  parseEntry,
  parseStatement,
  type Statement,
} from "@sayso/protocol";
import type { Change, Page } from "@sayso/protocol/api";
import { actorNamed } from "../../core/access/actors.ts";
import { nameInSubject } from "../../core/log/notices.ts";
import { DEFAULT_PAGE_SIZE, toPage } from "../../http/paging.ts";
import type { CoreStores } from "../../stores/stores.ts";
import type { AuditService } from "./service.ts";

const MOST_NAMED = 3;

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

/** Each is followed by the name in the notice's subject. */
const NOTICES: Record<string, string> = {
  invitation_link_created: "Invited",
  invitation_link_cancelled: "Cancelled the invitation of",
  device_link_created: "Made a link to add a device for",
  device_link_cancelled: "Cancelled a link to add a device for",
  token_revoked: "Revoked the service token",
  label_changed: "Changed which agents have the label",
  proposal_made: "Proposed the mandate",
  proposal_signed: "Accepted the proposed mandate",
  proposal_declined: "Declined the proposed mandate",
  proposal_replaced: "Replaced the proposed mandate",
  channel_added: "Added the channel",
  channel_removed: "Removed the channel",
  run_stopped: "Stopped a run of",
  task_erased: "Erased the task of a run of",
};

export function listChanges(
  service: AuditService,
  { cursor = service.log.head.size, limit = DEFAULT_PAGE_SIZE }: { cursor?: number; limit?: number },
): Page<Change> {
  const { stores, log } = service;
  const view = ({ index, personId }: { index: number; personId?: string }): Change => {
    const entry = parseEntry(log.entry(index));
    const statement = entry.type === "statement" ? parseStatement(entry.statement) : undefined;
    const by = personId ?? (entry.type === "root" ? entry.root.passkey.personId : "by" in entry ? entry.by : null);
    return {
      index,
      time: entry.time,
      type: (statement ?? entry).type,
      signed: statement !== undefined,
      by: by === null ? null : actorNamed(service, by),
      summary: statement ? statementSummary(stores, statement) : entrySummary(stores, entry),
    };
  };
  return toPage(stores.audit.findChanges(UNSIGNED_TYPES, cursor, limit + 1), limit, ({ index }) => index, view);
}

function agentName(stores: CoreStores, id: string | null): string {
  return id === null ? "all agents" : (stores.agents.find(id)?.name ?? id);
}

function someOf(names: string[]): string {
  const shown =
    names.length > MOST_NAMED + 1 ? [...names.slice(0, MOST_NAMED), `${names.length - MOST_NAMED} more`] : names;
  return new Intl.ListFormat("en").format(shown);
}

function roleOf(stores: CoreStores, { role, agentIds }: Grant): string {
  if (role !== "approver") return `an ${role}`;
  const names = new Intl.ListFormat("en").format(agentIds.map((id) => agentName(stores, id)));
  return `an approver for ${names || "no agent"}`;
}

function passkeyName({ people }: CoreStores, id: string): string {
  const passkey = people.findAnyPasskey(id);
  return passkey ? `the passkey “${passkey.label}” of ${people.named(passkey.personId).name}` : "a passkey";
}

function noticeSummary({ event, subject }: EntryOf<"notice">): string {
  const name = nameInSubject(subject);
  const sentence = NOTICES[event];
  if (sentence && name) return `${sentence} ${name}`;
  const words = event.replaceAll("_", " ").replace(/^./, (first) => first.toUpperCase());
  return name ? `${words}: ${name}` : words;
}

function statementSummary(stores: CoreStores, { type, content }: Statement): string {
  switch (type) {
    case "mandate":
      return "agents" in content
        ? `Signed one mandate for ${someOf(content.agents.map((agent) => agent.agentName))}`
        : `Signed version ${content.version} of the mandate for ${content.agentName}`;
    case "token":
      return `Made the service token ${content.name} (${content.scopes.join(", ")})`;
    case "passkey":
      return content.newPerson
        ? `Brought in ${content.newPerson.name} as ${roleOf(stores, content.newPerson.grant)}`
        : `Added ${passkeyName(stores, content.passkey.id)}`;
    case "role":
      return `Made ${content.personName} ${roleOf(stores, content.grant)}`;
    case "unfreeze":
      return `Unfroze ${someOf(freezesLiftedBy(content).map((id) => agentName(stores, id)))}`;
    default:
      return "Acknowledged a restore from a backup";
  }
}

function entrySummary(stores: CoreStores, entry: Entry): string {
  switch (entry.type) {
    case "root":
      return entry.replaces ? "Recovered the service, with a new fingerprint" : "Set up the service";
    case "agent_created":
      return `Created the agent ${entry.name}`;
    case "agent_key_rotated":
      return `Made a new key for ${agentName(stores, entry.agentId)}`;
    case "agent_revoked":
      return `Revoked ${agentName(stores, entry.agentId)}`;
    case "mandate_revoked":
      return `Revoked the mandate of ${agentName(stores, entry.agentId)}`;
    case "freeze":
      return `Froze ${agentName(stores, entry.agentId)}`;
    case "person_removed":
      return `Removed ${stores.people.named(entry.personId).name}`;
    case "passkey_removed":
      return `Removed ${passkeyName(stores, entry.passkeyId)}`;
    case "erasure":
      return "callHash" in entry.scope
        ? `Erased the arguments of call ${entry.scope.callHash.slice(0, 12)}`
        : `Erased old arguments from before entry ${entry.scope.beforeIndex}`;
    case "notice":
      return noticeSummary(entry);
    default:
      return "Restored a backup";
  }
}
