import { evidenceSchema, isoTime, type Role } from "@sayso/protocol";
import {
  activityFilterSchema,
  activityQuerySchema,
  activitySchema,
  changeQuerySchema,
  changeSchema,
  indexParamsSchema,
  pageOf,
  restoreStatusSchema,
} from "@sayso/protocol/api";
import { visibleAgentIds } from "../../core/access/rights.ts";
import { EVERYONE } from "../../http/access.ts";
import type { App } from "../../http/app-type.ts";
import { activityView, listActivity } from "./activity.ts";
import { listChanges } from "./changes.ts";
import { csvChunks } from "./csv.ts";
import { asAttachment, streamFile } from "./download.ts";
import { exportChunks } from "./export.ts";
import { restoreStatus } from "./restore.ts";
import type { AuditService } from "./service.ts";
import { decisionEvidence } from "./story.ts";

/** An approver sees only some agents, and the log cannot be given in part. */
const WHOLE_LOG_READERS: readonly Role[] = ["admin", "auditor"];

export function auditRoutes(app: App, service: AuditService): void {
  const { stores } = service;
  const today = (): string => isoTime(service.clock()).slice(0, 10);

  app.get(
    "/v1/audit/decisions",
    {
      config: { access: EVERYONE },
      schema: {
        summary: "Search decisions and holds",
        querystring: activityQuerySchema,
        response: { 200: pageOf(activitySchema) },
      },
    },
    ({ person, query }, reply) => listActivity(service, person.grant, query, () => reply.raw.destroyed),
  );

  app.get(
    "/v1/audit/decisions.csv",
    {
      exposeHeadRoute: false,
      config: { access: EVERYONE },
      schema: { summary: "The same search, as CSV", querystring: activityFilterSchema, produces: ["text/csv"] },
    },
    ({ person, query }, reply) => {
      const chunks = csvChunks(service, person.grant, query, () => reply.raw.destroyed);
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
      config: { access: EVERYONE },
      schema: { summary: "One decision or hold", params: indexParamsSchema, response: { 200: activitySchema } },
    },
    ({ person, params }) => activityView(service, stores.decisions.get(params.index, visibleAgentIds(person.grant))),
  );

  app.get(
    "/v1/audit/decisions/:index/evidence",
    {
      config: { access: EVERYONE },
      schema: {
        summary: "One decision's evidence, for sayso verify",
        params: indexParamsSchema,
        response: { 200: evidenceSchema },
      },
    },
    ({ person, params }, reply) => {
      const decision = stores.decisions.get(params.index, visibleAgentIds(person.grant));
      asAttachment(reply, `sayso-evidence-${decision.index}.json`);
      return decisionEvidence(service, decision);
    },
  );

  app.get(
    "/v1/audit/changes",
    {
      config: { access: WHOLE_LOG_READERS },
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
      config: { access: EVERYONE },
      schema: { summary: "The newest restore and its acknowledgement", response: { 200: restoreStatusSchema } },
    },
    () => restoreStatus(service),
  );

  app.get(
    "/v1/log/export",
    {
      exposeHeadRoute: false,
      config: { access: WHOLE_LOG_READERS },
      schema: { summary: "The whole log as JSON Lines, for sayso verify", produces: ["application/x-ndjson"] },
    },
    (_request, reply) =>
      streamFile(service, reply, {
        name: `sayso-export-${today()}.jsonl`,
        type: "application/x-ndjson",
        chunks: exportChunks(service),
      }),
  );
}
