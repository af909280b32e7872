import { fingerprintOf } from "@sayso/protocol";
import type { Enrolment, EnrolmentInput } from "@sayso/protocol/api";
import type { PasskeyRow } from "../../stores/people.ts";
import { isSignedIn, startSignIn } from "../access/sign-ins.ts";
import type { Core } from "../core.ts";
import { passkeyRefused } from "../passkeys/refusal.ts";
import { type NewPasskey, publicPart } from "../passkeys/registration.ts";
import { closeRequest } from "../requests/lifecycle.ts";
import { agentChanged } from "./agents.ts";
import { getLinkByToken } from "./links.ts";
import { endPerson } from "./people.ts";

/** Time to compare the confirmation code, even if the link was used in its last minute. */
const ENDORSEMENT_MS = 15 * 60 * 1000;

/** The write job that spends a link on a verified new passkey. `presentCookie` is the one that the browser came with. */
export function enrol(
  core: Core,
  input: EnrolmentInput,
  made: NewPasskey,
  presentCookie: string | undefined,
): { enrolment: Enrolment; cookie?: string } {
  const { stores } = core;
  const now = core.clock();
  const link = getLinkByToken(core, input.token);
  if (stores.people.wasPasskeyEverKnown(made.id)) throw passkeyRefused("it has been registered here before.");
  const label = input.deviceLabel ?? "Passkey";
  const row = { ...made, personId: link.personId, label, createdAt: now, lastUsedAt: null, removedAt: null };
  const passkey = publicPart(row);
  if (link.kind === "founding" || link.kind === "recovery") {
    startRoot(core, row, input.name, now);
    return { enrolment: { state: "signed_in", passkey }, cookie: startSignIn(core, row.id) };
  }
  stores.links.update(link.id, {
    tokenHash: null,
    candidate: row,
    personName: link.kind === "invitation" ? input.name : link.personName,
    expiresAt: Math.max(link.expiresAt, now + ENDORSEMENT_MS),
  });
  core.events.changed("people");
  // A browser that is signed in stays so. It may be the only one that can endorse this passkey.
  const cookie = isSignedIn(core, presentCookie) ? undefined : startSignIn(core, row.id, link.id);
  return { enrolment: { state: "awaiting_endorsement", passkey }, cookie };
}

function startRoot(core: Core, passkey: PasskeyRow, personName: string, now: number): void {
  const { stores, log } = core;
  const replaces = stores.log.currentRoot()?.fingerprint ?? null;
  if (replaces) endEarlierRoot(core, now);
  stores.links.deleteAll();
  const root = { logKey: log.key.text, passkey: publicPart(passkey) };
  const { index } = log.append({ type: "root", root, personName, replaces }, now);
  stores.log.insertRoot({ index, root, fingerprint: fingerprintOf(root) });
  stores.people.insert({
    id: passkey.personId,
    name: personName,
    grant: { role: "admin", agentIds: [] },
    createdAt: now,
    removedAt: null,
  });
  stores.people.insertPasskey(passkey);
  agentChanged(core, null);
}

/** Nothing signed under the old fingerprint can be traced to the new one, so none of it may go on counting. */
function endEarlierRoot(core: Core, now: number): void {
  const { stores } = core;
  for (const request of stores.requests.open()) closeRequest(core, request, "revoked", now);
  for (const { id } of stores.people.list()) endPerson(core, id, now);
  for (const { id } of stores.agents.list()) {
    const mandate = stores.mandates.current(id);
    if (mandate) stores.mandates.markRevoked(mandate, now);
  }
  stores.agents.clearAllKeys();
}
