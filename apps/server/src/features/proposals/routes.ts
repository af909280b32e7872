import { LIMITS } from "@sayso/protocol";
import {
  declineInputSchema,
  idParamsSchema,
  pageOf,
  proposalInputSchema,
  proposalQuerySchema,
  proposalSchema,
  proposalSummarySchema,
} from "@sayso/protocol/api";
import { writeAs } from "../../core/access/actors.ts";
import { closeProposal, getOpenProposal, propose } from "../../core/authority/proposals.ts";
import { ADMINS, SEE_ALL } from "../../http/access.ts";
import type { App } from "../../http/app-type.ts";
import { DEFAULT_PAGE_SIZE, toPage } from "../../http/paging.ts";
import type { Service } from "../../service.ts";
import { proposalSummary, proposalView } from "./view.ts";

export function proposalRoutes(app: App, service: Service): void {
  app.post(
    "/v1/proposals",
    {
      config: { access: ADMINS, scopes: ["propose"] },
      bodyLimit: 2 * LIMITS.mandateBytes,
      schema: {
        summary: "Put a mandate before the admins",
        body: proposalInputSchema,
        response: { 200: proposalSchema },
      },
    },
    async ({ actor, body }) =>
      proposalView(service, await writeAs(service, actor, () => propose(service, actor.id, body))),
  );

  app.get(
    "/v1/proposals",
    {
      config: { access: SEE_ALL, scopes: ["audit", "propose"] },
      schema: {
        summary: "List proposals",
        querystring: proposalQuerySchema,
        response: { 200: pageOf(proposalSummarySchema) },
      },
    },
    ({ query: { state, cursor, limit = DEFAULT_PAGE_SIZE } }) =>
      toPage(
        service.stores.proposals.list(state, limit + 1, cursor),
        limit,
        ({ index }) => index,
        (row) => proposalSummary(service, row),
      ),
  );

  app.get(
    "/v1/proposals/:id",
    {
      config: { access: SEE_ALL, scopes: ["audit", "propose"] },
      schema: { summary: "One proposal", params: idParamsSchema, response: { 200: proposalSchema } },
    },
    ({ params }) => proposalView(service, params.id),
  );

  app.post(
    "/v1/proposals/:id/decline",
    {
      config: { access: ADMINS },
      schema: {
        summary: "Decline a proposal",
        params: idParamsSchema,
        body: declineInputSchema,
        response: { 200: proposalSchema },
      },
    },
    async ({ person, params: { id }, body }) => {
      await writeAs(service, person, () =>
        closeProposal(service, person.id, getOpenProposal(service, id), "declined", body.note || null),
      );
      return proposalView(service, id);
    },
  );
}
