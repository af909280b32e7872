import { type Grant, isoTime, randomId, randomToken, SaysoError, sha256Hex } from "@sayso/protocol";
import type { LinkInput, LinkKind, NewLink } from "@sayso/protocol/api";
import type { LinkRow } from "../../stores/links.ts";
import { requireAdmin } from "../access/rights.ts";
import type { SignedIn } from "../access/sign-ins.ts";
import type { Core } from "../core.ts";
import { namedSubject } from "../log/notices.ts";

const MINUTE_MS = 60_000;
const WEEK_MS = 7 * 24 * 60 * MINUTE_MS;

const LIFETIME_MS: Record<LinkKind, number> = {
  founding: WEEK_MS,
  recovery: 60 * MINUTE_MS,
  device: 15 * MINUTE_MS,
  invitation: WEEK_MS,
};

function issue(core: Core, link: Pick<LinkRow, "kind" | "personId" | "personName" | "grant" | "createdBy">): NewLink {
  const now = core.clock();
  const id = randomId("lnk");
  const token = randomToken();
  const expiresAt = now + LIFETIME_MS[link.kind];
  core.stores.links.insert({ ...link, id, tokenHash: sha256Hex(token), expiresAt, candidate: null });
  // The log starts with its root.
  if (link.kind !== "founding") {
    core.log.append(
      {
        type: "notice",
        by: link.createdBy,
        event: `${link.kind}_link_created`,
        subject: namedSubject(link.personName, id),
      },
      now,
    );
  }
  core.events.changed("people");
  return { id, url: `${core.publicUrl}/enrol#${token}`, expiresAt: isoTime(expiresAt) };
}

/** A link to print on the host. It replaces any earlier one of its kind. */
export function issueHostLink(core: Core, kind: "founding" | "recovery"): Promise<string> {
  return core.writer.write(() => {
    if (kind === "recovery" && !core.stores.log.currentRoot()) {
      throw new SaysoError(
        "conflict",
        "Nobody has enrolled yet, so there is nothing to recover. Use the link that `sayso serve` prints.",
      );
    }
    core.stores.links.deleteAll(kind);
    return issue(core, { kind, personId: randomId("per"), personName: null, grant: null, createdBy: null }).url;
  });
}

export function requireKnownAgents({ stores }: Core, grant: Grant): void {
  for (const agentId of grant.agentIds) stores.agents.get(agentId);
}

/** From within a write job. */
export function issueLink(core: Core, by: SignedIn, input: LinkInput): NewLink {
  const { kind } = input;
  if (kind === "device")
    return issue(core, { kind, personId: by.id, personName: by.name, grant: null, createdBy: by.id });
  requireAdmin(by.grant);
  requireKnownAgents(core, input.grant);
  return issue(core, {
    kind,
    personId: randomId("per"),
    personName: input.name,
    grant: input.grant,
    createdBy: by.id,
  });
}

export function getLinkByToken({ stores, clock }: Core, token: string): LinkRow {
  const link = stores.links.findByToken(sha256Hex(token), clock());
  if (!link)
    throw new SaysoError("invalid_link", "This link has been used, has expired or was replaced by a newer one.");
  return link;
}

/** People see to their own devices, and admins to invitations. */
export function managesLink(person: SignedIn, link: LinkRow): boolean {
  return link.kind === "device"
    ? link.personId === person.id
    : link.kind === "invitation" && person.grant.role === "admin";
}

export function getManagedLink({ stores, clock }: Core, person: SignedIn, id: string): LinkRow {
  const link = stores.links.find(id, clock());
  if (!link || !managesLink(person, link))
    throw new SaysoError("not_found", "There is no such link. It may have expired.");
  return link;
}

/** From within a write job. */
export function cancelLink(core: Core, by: SignedIn, id: string): void {
  const { kind, personName } = getManagedLink(core, by, id);
  core.stores.links.delete(id);
  const subject = namedSubject(personName, id);
  core.log.append({ type: "notice", by: by.id, event: `${kind}_link_cancelled`, subject }, core.clock());
  core.events.changed("people");
}
