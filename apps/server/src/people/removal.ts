import { SaysoError } from "@sayso/protocol";
import { requireAdmin } from "../agents/rights.ts";
import { deleteLinksOf } from "../enrolment/store.ts";
import { withdrawVotes } from "../requests/votes.ts";
import type { Service } from "../service.ts";
import type { SignedIn } from "./sign-ins.ts";
import { deleteSignIns, findPasskey, getPerson, listPeople, passkeysOf, updatePasskey, updatePerson } from "./store.ts";

// Each of these runs within a write job.

export function requireAnotherAdmin({ db }: Service, personId: string): void {
  if (listPeople(db).some(({ id, grant }) => id !== personId && grant.role === "admin")) return;
  throw new SaysoError("last_admin", "This is the only admin. Make someone else an admin first.");
}

export function accessChanged({ events }: Service): void {
  events.announce("accessChanged", undefined);
  events.changed("people", "agents", "requests");
}

function endPasskey({ db }: Service, id: string, now: number): void {
  updatePasskey(db, id, { removedAt: now });
  deleteSignIns(db, id);
}

export function endPerson(service: Service, id: string, now: number): void {
  const { db } = service;
  for (const passkey of passkeysOf(db, id)) endPasskey(service, passkey.id, now);
  updatePerson(db, id, { removedAt: now });
  deleteLinksOf(db, id);
  withdrawVotes(service, id, () => true);
  accessChanged(service);
}

export function removePerson(service: Service, by: SignedIn, personId: string): void {
  getPerson(service.db, personId);
  requireAnotherAdmin(service, personId);
  const now = service.clock();
  service.log.append({ type: "person_removed", by: by.id, personId }, now);
  endPerson(service, personId, now);
}

export function removePasskey(service: Service, by: SignedIn, passkeyId: string): void {
  const passkey = findPasskey(service.db, passkeyId);
  if (!passkey) throw new SaysoError("not_found", "There is no such passkey.");
  if (passkey.personId !== by.id) requireAdmin(by.grant);
  if (passkeysOf(service.db, passkey.personId).length === 1) {
    throw new SaysoError("last_passkey", "This is that person's only passkey. Add another before removing it.");
  }
  const now = service.clock();
  service.log.append({ type: "passkey_removed", by: by.id, passkeyId }, now);
  endPasskey(service, passkeyId, now);
  withdrawVotes(service, passkey.personId, (vote) => vote.passkeyId === passkeyId);
  accessChanged(service);
}
