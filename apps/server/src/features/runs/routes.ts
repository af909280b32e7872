import { runReportSchema, runStandingSchema } from "@sayso/protocol";
import { idParamsSchema, pageOf, runParamsSchema, runQuerySchema, runSchema } from "@sayso/protocol/api";
import { writeAs } from "../../core/access/actors.ts";
import { agentOf } from "../../core/access/agent-keys.ts";
import { maySee, visibleAgentIds } from "../../core/access/rights.ts";
import { getVisibleRun, recordReport, stopRun } from "../../core/runs/lifecycle.ts";
import { DECIDERS, EVERYONE } from "../../http/access.ts";
import type { App } from "../../http/app-type.ts";
import { parseBody } from "../../http/exact-json.ts";
import { DEFAULT_PAGE_SIZE, toPage } from "../../http/paging.ts";
import { readInput } from "../../http/problems.ts";
import type { Service } from "../../service.ts";
import type { RunRow } from "../../stores/runs.ts";
import { runStanding, runView } from "./view.ts";

const LARGEST_REPORT = 64 * 1024;

export function runRoutes(app: App, service: Service): void {
  app.put(
    "/v1/runs/:id",
    {
      config: { access: "agent" },
      bodyLimit: LARGEST_REPORT,
      // An agent's body arrives as bytes, and is checked below.
      validatorCompiler: () => () => true,
      schema: {
        summary: "Say that a run has begun, goes on or has ended",
        params: runParamsSchema,
        body: runReportSchema,
        response: { 200: runStandingSchema },
      },
    },
    async ({ agent, params, body }) => {
      const { id } = readInput(runParamsSchema, params);
      const report = readInput(runReportSchema, parseBody((body as Buffer | undefined) ?? Buffer.alloc(0)));
      const record = (): RunRow => recordReport(service, agentOf(service, agent), id, report);
      return runStanding(service, await service.writer.write(record, agent.id));
    },
  );

  app.get(
    "/v1/runs",
    {
      config: { access: EVERYONE },
      schema: { summary: "List runs, newest first", querystring: runQuerySchema, response: { 200: pageOf(runSchema) } },
    },
    ({ person: { grant }, query: { agentId, cursor, limit = DEFAULT_PAGE_SIZE } }) => {
      const agentIds = agentId ? [agentId].filter((id) => maySee(grant, id)) : visibleAgentIds(grant);
      return toPage(
        service.stores.runs.list(agentIds, cursor, limit + 1),
        limit,
        (run) => run.index,
        (run) => runView(service, grant, run),
      );
    },
  );

  app.get(
    "/v1/runs/:id",
    {
      config: { access: EVERYONE },
      schema: { summary: "One run", params: idParamsSchema, response: { 200: runSchema } },
    },
    ({ person: { grant }, params }) => runView(service, grant, getVisibleRun(service, grant, params.id)),
  );

  app.post(
    "/v1/runs/:id/stop",
    {
      config: { access: DECIDERS },
      schema: { summary: "Refuse every further call of one run", params: idParamsSchema, response: { 200: runSchema } },
    },
    async ({ person, params }) =>
      runView(service, person.grant, await writeAs(service, person, () => stopRun(service, person, params.id))),
  );
}
