import { type Grant, isoTime, randomId, randomToken, SaysoError, sha256Hex } from "@sayso/protocol";
import type { LinkInput, LinkKind, NewLink } from "@sayso/protocol/api";
import { requireAdmin } from "../agents/rights.ts";
import { getAgent } from "../agents/store.ts";
import { currentRoot } from "../log/store.ts";
import type { SignedIn } from "../people/sign-ins.ts";
import type { Service } from "../service.ts";
import { deleteLinks, findLink, findLinkByToken, insertLink } from "./store.ts";
import type { LinkRow } from "./tables.ts";

const MINUTE_MS = 60_000;
const WEEK_MS = 7 * 24 * 60 * MINUTE_MS;

const LIFETIME_MS: Record<LinkKind, number> = {
  founding: WEEK_MS,
  recovery: 60 * MINUTE_MS,
  device: 15 * MINUTE_MS,
  invitation: WEEK_MS,
};

function issue(
  service: Service,
  link: Pick<LinkRow, "kind" | "personId" | "personName" | "grant" | "createdBy">,
): NewLink {
  const now = service.clock();
  const id = randomId("lnk");
  const token = randomToken();
  const expiresAt = now + LIFETIME_MS[link.kind];
  insertLink(service.db, { ...link, id, tokenHash: sha256Hex(token), expiresAt, candidate: null });
  // The log starts with its root.
  if (link.kind !== "founding") {
    service.log.append({ type: "notice", by: link.createdBy, event: `${link.kind}_link_created`, subject: id }, now);
  }
  service.events.changed("people");
  return { id, url: `${service.config.publicUrl}/enrol#${token}`, expiresAt: isoTime(expiresAt) };
}

/** A link to print on the host. It replaces any earlier one of its kind. */
export function issueHostLink(service: Service, kind: "founding" | "recovery"): Promise<string> {
  return service.writer.write(() => {
    if (kind === "recovery" && !currentRoot(service.db)) {
      throw new SaysoError(
        "conflict",
        "Nobody has enrolled yet, so there is nothing to recover. Use the link that `sayso serve` prints.",
      );
    }
    deleteLinks(service.db, kind);
    return issue(service, { kind, personId: randomId("per"), personName: null, grant: null, createdBy: null }).url;
  });
}

export function requireKnownAgents({ db }: Service, grant: Grant): void {
  for (const agentId of grant.agentIds) getAgent(db, agentId);
}

/** From within a write job. */
export function issueLink(service: Service, by: SignedIn, input: LinkInput): NewLink {
  const { kind } = input;
  if (kind === "device")
    return issue(service, { kind, personId: by.id, personName: by.name, grant: null, createdBy: by.id });
  requireAdmin(by.grant);
  requireKnownAgents(service, input.grant);
  return issue(service, {
    kind,
    personId: randomId("per"),
    personName: input.name,
    grant: input.grant,
    createdBy: by.id,
  });
}

export function getLinkByToken({ db, clock }: Service, token: string): LinkRow {
  const link = findLinkByToken(db, sha256Hex(token), clock());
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

export function getManagedLink({ db, clock }: Service, person: SignedIn, id: string): LinkRow {
  const link = findLink(db, id, clock());
  if (!link || !managesLink(person, link))
    throw new SaysoError("not_found", "There is no such link. It may have expired.");
  return link;
}
