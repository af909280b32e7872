import { isoTime, SaysoError } from "@sayso/protocol";
import { idParamsSchema, type MandateVersion, mandateVersionSchema, pageOf, pageQueryShape } from "@sayso/protocol/api";
import * as z from "zod/mini";
import { agentChanged } from "../agents/lifecycle.ts";
import { getVisibleAgent } from "../agents/rights.ts";
import { ADMINS, EVERYONE } from "../http/access.ts";
import type { App } from "../http/app-type.ts";
import { storedObject } from "../http/exact-json.ts";
import { isoTimeOrNull } from "../http/times.ts";
import { writeAs } from "../people/sign-ins.ts";
import { namedPerson } from "../people/store.ts";
import { voidApprovals } from "../requests/votes.ts";
import type { Service } from "../service.ts";
import { DEFAULT_PAGE_SIZE, toPage } from "../storage/paging.ts";
import { currentMandate, mandateVersions, markMandateRevoked } from "./store.ts";
import type { MandateRow } from "./tables.ts";

function versionView({ db }: Service, row: MandateRow): MandateVersion {
  return {
    version: row.version,
    hash: row.hash,
    mandate: storedObject(row.document),
    signedAt: isoTime(row.signedAt),
    signedBy: namedPerson(db, row.signedBy),
    revokedAt: isoTimeOrNull(row.revokedAt),
  };
}

function revokeMandate(service: Service, by: string, agentId: string): MandateRow {
  const mandate = currentMandate(service.db, agentId);
  if (!mandate) throw new SaysoError("not_found", "This agent has no mandate.");
  if (mandate.revokedAt !== null) return mandate;
  const now = service.clock();
  markMandateRevoked(service.db, mandate.index, now);
  service.log.append({ type: "mandate_revoked", by, agentId, mandate: mandate.hash }, now);
  agentChanged(service, agentId);
  voidApprovals(service, "revoked", now, agentId);
  return { ...mandate, revokedAt: now };
}

export function mandateRoutes(app: App, service: Service): void {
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
      const rows = mandateVersions(service.db, agent.id, limit + 1, cursor);
      return toPage(
        rows,
        limit,
        (row) => row.version,
        (row) => versionView(service, row),
      );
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
