import { decidesFor, SaysoError } from "@sayso/protocol";
import { requireAdmin } from "../agents/rights.ts";
import { getManagedLink, requireKnownAgents } from "../enrolment/links.ts";
import { deleteLink } from "../enrolment/store.ts";
import { publicPart } from "../passkeys/registration.ts";
import { accessChanged, requireAnotherAdmin } from "../people/removal.ts";
import {
  activateSignIn,
  getPerson,
  insertPasskey,
  insertPerson,
  updatePerson,
  wasPasskeyEverKnown,
} from "../people/store.ts";
import { withdrawVotes } from "../requests/votes.ts";
import type { Planner } from "./plan.ts";

export const planPasskey: Planner<"passkey"> = (service, person, { linkId }, now) => {
  const { db } = service;
  const { candidate, personId, personName, grant } = getManagedLink(service, person, linkId);
  if (!candidate) throw new SaysoError("conflict", "Nobody has made a passkey with this link yet.");
  if (wasPasskeyEverKnown(db, candidate.id))
    throw new SaysoError("conflict", "This passkey has been registered before.");
  const newPerson = grant ? { name: personName ?? "", grant } : undefined;
  return {
    content: { passkey: publicPart(candidate), newPerson },
    carryOut() {
      if (newPerson) insertPerson(db, { id: personId, ...newPerson, createdAt: now, removedAt: null });
      insertPasskey(db, candidate);
      activateSignIn(db, linkId);
      deleteLink(db, linkId);
      service.events.changed("people");
    },
  };
};

export const planRole: Planner<"role"> = (service, person, { personId, grant }) => {
  requireAdmin(person.grant);
  const { name: personName } = getPerson(service.db, personId);
  requireKnownAgents(service, grant);
  if (grant.role !== "admin") requireAnotherAdmin(service, personId);
  return {
    content: { personId, personName, grant },
    carryOut() {
      updatePerson(service.db, personId, { grant });
      withdrawVotes(service, personId, (_vote, request) => !decidesFor(grant, request.agentId));
      accessChanged(service);
    },
  };
};
