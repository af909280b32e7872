import { fingerprintOf } from "@sayso/protocol";
import type { Enrolment, EnrolmentInput } from "@sayso/protocol/api";
import { agentChanged } from "../agents/lifecycle.ts";
import { clearAllKeys, listAgents } from "../agents/store.ts";
import { currentRoot, insertRoot } from "../log/store.ts";
import { currentMandate, markMandateRevoked } from "../mandates/store.ts";
import { passkeyRefused } from "../passkeys/refusal.ts";
import { type NewPasskey, publicPart } from "../passkeys/registration.ts";
import { endPerson } from "../people/removal.ts";
import { startSignIn } from "../people/sign-ins.ts";
import { insertPasskey, insertPerson, listPeople, wasPasskeyEverKnown } from "../people/store.ts";
import type { PasskeyRow } from "../people/tables.ts";
import { closeRequest } from "../requests/lifecycle.ts";
import { openRequests } from "../requests/store.ts";
import type { Service } from "../service.ts";
import { getLinkByToken } from "./links.ts";
import { deleteLinks, updateLink } from "./store.ts";

/** Time to compare the confirmation code, even if the link was used in its last minute. */
const ENDORSEMENT_MS = 15 * 60 * 1000;

/** The write job that spends a link on a verified new passkey. */
export function enrol(
  service: Service,
  input: EnrolmentInput,
  made: NewPasskey,
): { enrolment: Enrolment; cookie: string } {
  const { db } = service;
  const now = service.clock();
  const link = getLinkByToken(service, input.token);
  if (wasPasskeyEverKnown(db, made.id)) throw passkeyRefused("it has been registered here before.");
  const label = input.deviceLabel ?? "Passkey";
  const row = { ...made, personId: link.personId, label, createdAt: now, lastUsedAt: null, removedAt: null };
  const passkey = publicPart(row);
  if (link.kind === "founding" || link.kind === "recovery") {
    startRoot(service, row, input.name, now);
    return { enrolment: { state: "signed_in", passkey }, cookie: startSignIn(service, row.id) };
  }
  updateLink(db, link.id, {
    tokenHash: null,
    candidate: row,
    personName: link.kind === "invitation" ? input.name : link.personName,
    expiresAt: Math.max(link.expiresAt, now + ENDORSEMENT_MS),
  });
  service.events.changed("people");
  return { enrolment: { state: "awaiting_endorsement", passkey }, cookie: startSignIn(service, row.id, link.id) };
}

function startRoot(service: Service, passkey: PasskeyRow, personName: string, now: number): void {
  const { db, log } = service;
  const replaces = currentRoot(db)?.fingerprint ?? null;
  if (replaces) endEarlierRoot(service, now);
  deleteLinks(db);
  const root = { logKey: log.key.text, passkey: publicPart(passkey) };
  const { index } = log.append({ type: "root", root, personName, replaces }, now);
  insertRoot(db, { index, root, fingerprint: fingerprintOf(root) });
  insertPerson(db, {
    id: passkey.personId,
    name: personName,
    grant: { role: "admin", agentIds: [] },
    createdAt: now,
    removedAt: null,
  });
  insertPasskey(db, passkey);
  agentChanged(service, null);
}

/** Nothing signed under the old fingerprint can be traced to the new one, so none of it may go on counting. */
function endEarlierRoot(service: Service, now: number): void {
  const { db } = service;
  for (const request of openRequests(db)) closeRequest(service, request, "revoked", now);
  for (const { id } of listPeople(db)) endPerson(service, id, now);
  for (const { id } of listAgents(db)) {
    const mandate = currentMandate(db, id);
    if (mandate) markMandateRevoked(db, mandate.index, now);
  }
  clearAllKeys(db);
}
