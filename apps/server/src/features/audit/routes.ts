import { evidenceSchema, isoTime } from "@sayso/protocol";
import {
  activityFilterSchema,
  activityQuerySchema,
  activitySchema,
  changeQuerySchema,
  changeSchema,
  cursorQuerySchema,
  feedQuerySchema,
  feedSchema,
  indexParamsSchema,
  pageOf,
  restoreStatusSchema,
} from "@sayso/protocol/api";
import { visibleAgentIds } from "../../core/access/rights.ts";
import { EVERYONE, SEE_ALL } from "../../http/access.ts";
import type { App } from "../../http/app-type.ts";
import { DEFAULT_PAGE_SIZE } from "../../http/paging.ts";
import { activityView, listActivity } from "./activity.ts";
import { listChanges } from "./changes.ts";
import { csvChunks } from "./csv.ts";
import { asAttachment, streamFile } from "./download.ts";
import { exportChunks } from "./export.ts";
import { decisionFeed, indexAt } from "./feed.ts";
import { restoreStatus } from "./restore.ts";
import type { AuditService } from "./service.ts";
import { decisionEvidence } from "./story.ts";

export function auditRoutes(app: App, service: AuditService): void {
  const { stores } = service;
  const today = (): string => isoTime(service.clock()).slice(0, 10);

  app.get(
    "/v1/audit/decisions",
    {
      config: { access: EVERYONE, scopes: ["audit"] },
      schema: {
        summary: "Search decisions and holds",
        querystring: activityQuerySchema,
        response: { 200: pageOf(activitySchema) },
      },
    },
    ({ actor, query }, reply) => listActivity(service, actor.grant, query, () => reply.raw.destroyed),
  );

  app.get(
    "/v1/audit/decisions.csv",
    {
      exposeHeadRoute: false,
      config: { access: EVERYONE, scopes: ["audit"] },
      schema: { summary: "The same search, as CSV", querystring: activityFilterSchema, produces: ["text/csv"] },
    },
    ({ actor, query }, reply) => {
      const chunks = csvChunks(service, actor.grant, query, () => reply.raw.destroyed);
      return streamFile(service, reply, {
        name: `sayso-activity-${today()}.csv`,
        type: "text/csv; charset=utf-8",
        chunks,
      });
    },
  );

  app.get(
    "/v1/audit/decisions/:index",
    {
      config: { access: EVERYONE, scopes: ["audit"] },
      schema: { summary: "One decision or hold", params: indexParamsSchema, response: { 200: activitySchema } },
    },
    ({ actor, params }) => activityView(service, stores.decisions.get(params.index, visibleAgentIds(actor.grant))),
  );

  app.get(
    "/v1/audit/decisions/:index/evidence",
    {
      config: { access: EVERYONE, scopes: ["audit"] },
      schema: {
        summary: "One decision's evidence, for sayso verify",
        params: indexParamsSchema,
        response: { 200: evidenceSchema },
      },
    },
    ({ actor, params }, reply) => {
      const decision = stores.decisions.get(params.index, visibleAgentIds(actor.grant));
      asAttachment(reply, `sayso-evidence-${decision.index}.json`);
      return decisionEvidence(service, decision);
    },
  );

  app.get(
    "/v1/audit/feed",
    {
      config: { access: SEE_ALL, scopes: ["audit"] },
      schema: {
        summary: "Follow decisions and holds forward",
        querystring: feedQuerySchema,
        response: { 200: feedSchema },
      },
    },
    ({ query: { cursor = "0", limit = DEFAULT_PAGE_SIZE } }) => decisionFeed(service, cursor, limit),
  );

  app.get(
    "/v1/audit/changes",
    {
      config: { access: SEE_ALL, scopes: ["audit"] },
      schema: {
        summary: "Changes to mandates, agents, people and settings",
        querystring: changeQuerySchema,
        response: { 200: pageOf(changeSchema) },
      },
    },
    ({ query }) => listChanges(service, query),
  );

  app.get(
    "/v1/audit/restore",
    {
      config: { access: EVERYONE, scopes: ["audit"] },
      schema: { summary: "The newest restore and its acknowledgement", response: { 200: restoreStatusSchema } },
    },
    () => restoreStatus(service),
  );

  app.get(
    "/v1/log/export",
    {
      exposeHeadRoute: false,
      config: { access: SEE_ALL, scopes: ["audit"] },
      schema: {
        summary: "The log as JSON Lines, whole or from a cursor on, for sayso verify",
        querystring: cursorQuerySchema,
        produces: ["application/x-ndjson"],
      },
    },
    ({ query: { cursor } }, reply) =>
      streamFile(service, reply, {
        name: `sayso-export-${today()}.jsonl`,
        type: "application/x-ndjson",
        chunks: exportChunks(service, cursor === undefined ? undefined : indexAt(service, cursor)),
      }),
  );
}
