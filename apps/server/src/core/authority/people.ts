import { SaysoError } from "@sayso/protocol";
import { requireAdmin } from "../access/rights.ts";
import type { SignedIn } from "../access/sign-ins.ts";
import type { Core } from "../core.ts";
import { withdrawVotes } from "../requests/votes.ts";
import { revokeUnbackedTokens } from "./tokens.ts";

// Each of these runs within a write job.

export function requireAnotherAdmin({ stores }: Core, personId: string): void {
  if (stores.people.list().some(({ id, grant }) => id !== personId && grant.role === "admin")) return;
  throw new SaysoError("last_admin", "This is the only admin. Make someone else an admin first.");
}

export function accessChanged(core: Core): void {
  const { events } = core;
  revokeUnbackedTokens(core);
  events.announce("accessChanged", undefined);
  events.changed("people", "agents", "requests");
}

function endPasskey({ stores }: Core, id: string, now: number): void {
  stores.people.updatePasskey(id, { removedAt: now });
  stores.people.deleteSignIns(id);
}

export function endPerson(core: Core, id: string, now: number): void {
  const { stores } = core;
  for (const passkey of stores.people.passkeysOf(id)) endPasskey(core, passkey.id, now);
  stores.people.update(id, { removedAt: now });
  stores.links.deleteCreatedBy(id);
  withdrawVotes(core, id, () => true);
  accessChanged(core);
}

export function removePerson(core: Core, by: SignedIn, personId: string): void {
  core.stores.people.get(personId);
  requireAnotherAdmin(core, personId);
  const now = core.clock();
  core.log.append({ type: "person_removed", by: by.id, personId }, now);
  endPerson(core, personId, now);
}

export function removePasskey(core: Core, by: SignedIn, passkeyId: string): void {
  const passkey = core.stores.people.findPasskey(passkeyId);
  if (!passkey) throw new SaysoError("not_found", "There is no such passkey.");
  if (passkey.personId !== by.id) requireAdmin(by.grant);
  if (core.stores.people.passkeysOf(passkey.personId).length === 1) {
    throw new SaysoError("last_passkey", "This is that person's only passkey. Add another before removing it.");
  }
  const now = core.clock();
  core.log.append({ type: "passkey_removed", by: by.id, passkeyId }, now);
  endPasskey(core, passkeyId, now);
  withdrawVotes(core, passkey.personId, (vote) => vote.passkeyId === passkeyId);
  accessChanged(core);
}
