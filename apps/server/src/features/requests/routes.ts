import {
  denialInputSchema,
  type HeldRequest,
  idParamsSchema,
  oneRequestQuerySchema,
  pageOf,
  requestQuerySchema,
  requestSchema,
  responseInputSchema,
} from "@sayso/protocol/api";
import { writeAs } from "../../core/access/actors.ts";
import { maySee, visibleAgentIds } from "../../core/access/rights.ts";
import type { SignedIn } from "../../core/access/sign-ins.ts";
import { denyRequest, getVisibleRequest } from "../../core/requests/lifecycle.ts";
import { DECIDERS, EVERYONE } from "../../http/access.ts";
import type { App } from "../../http/app-type.ts";
import { DEFAULT_PAGE_SIZE, toPage } from "../../http/paging.ts";
import type { Service } from "../../service.ts";
import { requestView } from "./view.ts";

const LARGEST_LISTED_CALL = 64 * 1024;

export function requestRoutes(app: App, service: Service): void {
  const deny = async (
    person: SignedIn,
    id: string,
    words: { note?: string; response?: string },
  ): Promise<HeldRequest> =>
    requestView(service, person.grant, await writeAs(service, person, () => denyRequest(service, person, id, words)));

  app.get(
    "/v1/requests",
    {
      config: { access: EVERYONE },
      schema: {
        summary: "List requests, newest first",
        querystring: requestQuerySchema,
        response: { 200: pageOf(requestSchema) },
      },
    },
    ({ person: { grant }, query: { state, agentId, runId, ids, cursor, limit = DEFAULT_PAGE_SIZE } }) => {
      const agentIds = agentId ? [agentId].filter((id) => maySee(grant, id)) : visibleAgentIds(grant);
      const { items, next } = toPage(
        service.stores.requests.list({ state, agentIds, runId, ids: ids?.split(","), before: cursor }, limit + 1),
        limit,
        (row) => row.index,
        (row) => requestView(service, grant, row, LARGEST_LISTED_CALL),
      );
      // One may have run out of time since the last sweep.
      return { items: items.filter((item) => !state || item.state === state), next };
    },
  );

  app.get(
    "/v1/requests/:id",
    {
      config: { access: EVERYONE },
      schema: {
        summary: "One request",
        params: idParamsSchema,
        querystring: oneRequestQuerySchema,
        response: { 200: requestSchema },
      },
    },
    ({ person: { grant }, params, query }) =>
      requestView(service, grant, getVisibleRequest(service, grant, params.id), query.largeCall && LARGEST_LISTED_CALL),
  );

  app.post(
    "/v1/requests/:id/deny",
    {
      config: { access: DECIDERS },
      schema: {
        summary: "Deny a request",
        params: idParamsSchema,
        body: denialInputSchema,
        response: { 200: requestSchema },
      },
    },
    ({ person, params, body }) => deny(person, params.id, { note: body.note }),
  );

  app.post(
    "/v1/requests/:id/respond",
    {
      config: { access: DECIDERS },
      schema: {
        summary: "Answer with text in place of running the tool",
        params: idParamsSchema,
        body: responseInputSchema,
        response: { 200: requestSchema },
      },
    },
    ({ person, params, body }) => deny(person, params.id, { response: body.text }),
  );
}
