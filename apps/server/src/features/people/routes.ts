import { idParamsSchema, pageOf, peopleQuerySchema, personSchema } from "@sayso/protocol/api";
import { writeAs } from "../../core/access/actors.ts";
import { removePasskey, removePerson } from "../../core/authority/people.ts";
import { ADMINS, EVERYONE } from "../../http/access.ts";
import type { App } from "../../http/app-type.ts";
import type { Service } from "../../service.ts";
import { personView } from "./view.ts";

export function peopleRoutes(app: App, service: Service): void {
  const { stores } = service;

  app.get(
    "/v1/people",
    {
      config: { access: EVERYONE },
      schema: { summary: "List people", querystring: peopleQuerySchema, response: { 200: pageOf(personSchema) } },
    },
    ({ query }) => {
      const people = query.removed ? stores.people.everyone() : stores.people.list();
      return { items: people.map((person) => personView(stores, person)), next: null };
    },
  );

  app.delete(
    "/v1/people/:id",
    {
      config: { access: ADMINS },
      schema: { summary: "Remove a person, ending their sign-ins and unused approvals", params: idParamsSchema },
    },
    async ({ person, params }, reply) => {
      await writeAs(service, person, () => removePerson(service, person, params.id));
      return reply.status(204).send();
    },
  );

  app.delete(
    "/v1/passkeys/:id",
    {
      config: { access: EVERYONE },
      schema: { summary: "Remove one's own passkey; an admin may remove anyone's", params: idParamsSchema },
    },
    async ({ person, params }, reply) => {
      await writeAs(service, person, () => removePasskey(service, person, params.id));
      return reply.status(204).send();
    },
  );
}
