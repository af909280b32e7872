import { tidyMandate } from "@sayso/mandate";
import { LIMITS } from "@sayso/protocol";
import {
  agentVerdictsSchema,
  backtestInputSchema,
  backtestSchema,
  fleetBacktestInputSchema,
  fleetBacktestSchema,
  idParamsSchema,
  overviewQuerySchema,
  overviewSchema,
  suggestionQuerySchema,
  suggestionsSchema,
} from "@sayso/protocol/api";
import type { FastifyReply } from "fastify";
import { getVisibleAgent, maySee } from "../../core/access/rights.ts";
import { ADMINS, EVERYONE } from "../../http/access.ts";
import type { App } from "../../http/app-type.ts";
import { backtest } from "./backtest.ts";
import { fleetBacktest } from "./fleet-backtest.ts";
import { overview } from "./overview.ts";
import { DAY_MS } from "./periods.ts";
import type { InsightService } from "./service.ts";
import { suggestions } from "./suggestions.ts";
import { currentTallies, keepTalliesCurrent, verdictsByAgent } from "./tallies.ts";

const RECENT_DAYS = 7;

export function insightRoutes(app: App, service: InsightService): void {
  void keepTalliesCurrent(service);

  /** Ends long work once nobody is left to read it. */
  const whileWanted = (reply: FastifyReply): AbortSignal => {
    const controller = new AbortController();
    service.stopping.addEventListener("abort", () => controller.abort(), { signal: controller.signal });
    reply.raw.once("close", () => controller.abort());
    return controller.signal;
  };

  app.post(
    "/v1/agents/:id/backtest",
    {
      config: { access: ADMINS },
      bodyLimit: 2 * LIMITS.mandateBytes,
      schema: {
        summary: "Judge the last 30 days' calls under a draft mandate; nothing is stored",
        params: idParamsSchema,
        body: backtestInputSchema,
        response: { 200: backtestSchema },
      },
    },
    ({ person, params, body }, reply) =>
      backtest(
        service,
        getVisibleAgent(service, person.grant, params.id),
        tidyMandate(body.mandate),
        whileWanted(reply),
      ),
  );

  app.get(
    "/v1/agents/:id/suggestions",
    {
      config: { access: ADMINS },
      schema: {
        summary: "Rules for the agent's routine calls that its mandate does not cover",
        params: idParamsSchema,
        querystring: suggestionQuerySchema,
        response: { 200: suggestionsSchema },
      },
    },
    ({ person, params, query }, reply) =>
      suggestions(service, getVisibleAgent(service, person.grant, params.id), query, whileWanted(reply)),
  );

  app.post(
    "/v1/agents/:id/suggestions",
    {
      config: { access: ADMINS },
      bodyLimit: 2 * LIMITS.mandateBytes,
      schema: {
        summary: "The same for a draft mandate; nothing is stored",
        params: idParamsSchema,
        querystring: suggestionQuerySchema,
        body: backtestInputSchema,
        response: { 200: suggestionsSchema },
      },
    },
    ({ person, params, query, body }, reply) => {
      const agent = getVisibleAgent(service, person.grant, params.id);
      return suggestions(service, agent, { ...query, draft: tidyMandate(body.mandate) }, whileWanted(reply));
    },
  );

  app.post(
    "/v1/backtest",
    {
      config: { access: ADMINS },
      bodyLimit: 2 * LIMITS.mandateBytes,
      schema: {
        summary: "Judge several agents' past calls under one draft mandate",
        body: fleetBacktestInputSchema,
        response: { 200: fleetBacktestSchema },
      },
    },
    ({ body }, reply) => fleetBacktest(service, body.agentIds, tidyMandate(body.mandate), whileWanted(reply)),
  );

  app.get(
    "/v1/overview/agents",
    {
      config: { access: EVERYONE },
      schema: { summary: "Each agent's verdicts of the last week", response: { 200: agentVerdictsSchema } },
    },
    async ({ person: { grant } }, reply) => {
      const signal = whileWanted(reply);
      const since = service.clock() - RECENT_DAYS * DAY_MS;
      const byAgent = await verdictsByAgent(
        await currentTallies(service, signal),
        [since, Number.POSITIVE_INFINITY],
        signal,
      );
      const items = [...byAgent].map(([agentId, counts]) => ({ agentId, ...counts }));
      return { days: RECENT_DAYS, items: items.filter(({ agentId }) => maySee(grant, agentId)) };
    },
  );

  app.get(
    "/v1/overview",
    {
      config: { access: EVERYONE },
      schema: {
        summary: "Verdicts over time, time to answer, and what asks most",
        querystring: overviewQuerySchema,
        response: { 200: overviewSchema },
      },
    },
    ({ person: { grant }, query }, reply) => {
      const agents = service.stores.agents
        .summaries(query.agentId && getVisibleAgent(service, grant, query.agentId).id)
        .filter(({ id, labels }) => maySee(grant, id) && (!query.label || labels.includes(query.label)));
      return overview(service, agents, query, whileWanted(reply));
    },
  );
}
