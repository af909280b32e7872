import { decidesFor, SaysoError } from "@sayso/protocol";
import { requireAdmin } from "../access/rights.ts";
import { getManagedLink, requireKnownAgents } from "../authority/links.ts";
import { accessChanged, requireAnotherAdmin } from "../authority/people.ts";
import { publicPart } from "../passkeys/registration.ts";
import { withdrawVotes } from "../requests/votes.ts";
import type { Planner } from "./plan.ts";

export const planPasskey: Planner<"passkey"> = (core, person, { linkId }, now) => {
  const { stores } = core;
  const { candidate, personId, personName, grant } = getManagedLink(core, person, linkId);
  if (!candidate) throw new SaysoError("conflict", "Nobody has made a passkey with this link yet.");
  if (stores.people.wasPasskeyEverKnown(candidate.id))
    throw new SaysoError("conflict", "This passkey has been registered before.");
  const newPerson = grant ? { name: personName ?? "", grant } : undefined;
  return {
    content: { passkey: publicPart(candidate), newPerson },
    carryOut() {
      if (newPerson) stores.people.insert({ id: personId, ...newPerson, createdAt: now, removedAt: null });
      stores.people.insertPasskey(candidate);
      stores.people.activateSignIn(linkId);
      stores.links.delete(linkId);
      core.events.changed("people");
    },
  };
};

export const planRole: Planner<"role"> = (core, person, { personId, grant }) => {
  requireAdmin(person.grant);
  const { name: personName } = core.stores.people.get(personId);
  requireKnownAgents(core, grant);
  if (grant.role !== "admin") requireAnotherAdmin(core, personId);
  return {
    content: { personId, personName, grant },
    carryOut() {
      core.stores.people.update(personId, { grant });
      withdrawVotes(core, personId, (_vote, request) => !decidesFor(grant, request.agentId));
      accessChanged(core);
    },
  };
};
