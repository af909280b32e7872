import { mandateJsonSchema } from "@sayso/mandate";
import { isoTime, SaysoError } from "@sayso/protocol";
import { idParamsSchema, type MandateVersion, mandateVersionSchema, pageOf, pageQueryShape } from "@sayso/protocol/api";
import * as z from "zod/mini";
import { writeAs } from "../../core/access/actors.ts";
import { getVisibleAgent } from "../../core/access/rights.ts";
import { revokeMandate } from "../../core/authority/mandates.ts";
import { storedObject } from "../../core/stored-calls.ts";
import { ADMINS, EVERYONE } from "../../http/access.ts";
import type { App } from "../../http/app-type.ts";
import { DEFAULT_PAGE_SIZE, toPage } from "../../http/paging.ts";
import { isoTimeOrNull } from "../../http/times.ts";
import type { Service } from "../../service.ts";
import type { MandateRow } from "../../stores/mandates.ts";

function versionView({ stores }: Service, row: MandateRow): MandateVersion {
  return {
    version: row.version,
    hash: row.hash,
    mandate: storedObject(row.document),
    signedAt: isoTime(row.signedAt),
    signedBy: stores.people.named(row.signedBy),
    revokedAt: isoTimeOrNull(row.revokedAt),
  };
}

export function mandateRoutes(app: App, service: Service): void {
  app.get(
    "/mandate.schema.json",
    { config: { access: "public" }, schema: { summary: "A JSON Schema for mandates, for editors" } },
    () => mandateJsonSchema(),
  );

  app.get(
    "/v1/agents/:id/mandates",
    {
      config: { access: EVERYONE },
      schema: {
        summary: "An agent's mandates, newest first",
        params: idParamsSchema,
        querystring: z.object(pageQueryShape),
        response: { 200: pageOf(mandateVersionSchema) },
      },
    },
    ({ person, params, query: { cursor, limit = DEFAULT_PAGE_SIZE } }) => {
      const agent = getVisibleAgent(service, person.grant, params.id);
      const rows = service.stores.mandates.versions(agent.id, limit + 1, cursor);
      return toPage(
        rows,
        limit,
        (row) => row.version,
        (row) => versionView(service, row),
      );
    },
  );

  app.get(
    "/v1/agents/:id/mandate",
    {
      config: { access: EVERYONE, scopes: ["audit", "propose"] },
      schema: {
        summary: "An agent's current mandate",
        params: idParamsSchema,
        response: { 200: mandateVersionSchema },
      },
    },
    ({ actor, params }) => {
      const { mandate } = getVisibleAgent(service, actor.grant, params.id);
      if (!mandate) throw new SaysoError("not_found", "This agent has no mandate.");
      return versionView(service, mandate);
    },
  );

  app.post(
    "/v1/agents/:id/mandate/revoke",
    {
      config: { access: ADMINS },
      schema: {
        summary: "Revoke the current mandate; its deny rules stay",
        params: idParamsSchema,
        response: { 200: mandateVersionSchema },
      },
    },
    async ({ person, params }) =>
      versionView(service, await writeAs(service, person, () => revokeMandate(service, person.id, params.id))),
  );
}
