import {
  type Agent,
  agentDetailSchema,
  agentInputSchema,
  agentKeySchema,
  agentSchema,
  freezeInputSchema,
  idParamsSchema,
  keyReplacementSchema,
  pageOf,
} from "@sayso/protocol/api";
import { isToken, writeAs } from "../../core/access/actors.ts";
import { budgetsOf } from "../../core/access/budgets.ts";
import { ledgerOf } from "../../core/access/ledgers.ts";
import { getVisibleAgent, maySee, requireDecider } from "../../core/access/rights.ts";
import { createAgent, freeze, revokeAgent, rotateKey } from "../../core/authority/agents.ts";
import { agentsWithLabel } from "../../core/authority/labels.ts";
import { ADMINS, ANY_SCOPE, DECIDERS, EVERYONE } from "../../http/access.ts";
import type { App } from "../../http/app-type.ts";
import type { Service } from "../../service.ts";
import type { AgentSummary } from "../../stores/agents.ts";
import { agentView } from "./view.ts";

export function agentRoutes(app: App, service: Service): void {
  const { stores } = service;
  const viewOf = (id: string): Agent => agentView(service, stores.agents.summaries(id)[0] as AgentSummary);

  app.get(
    "/v1/agents",
    {
      config: { access: EVERYONE, scopes: ANY_SCOPE },
      schema: { summary: "List agents", response: { 200: pageOf(agentSchema) } },
    },
    ({ actor: { grant } }) => ({
      items: stores.agents
        .summaries()
        .filter(({ id }) => maySee(grant, id))
        .map((agent) => agentView(service, agent)),
      next: null,
    }),
  );

  app.post(
    "/v1/agents",
    {
      config: { access: ADMINS, scopes: ["create-agents"] },
      schema: { summary: "Create an agent and its key", body: agentInputSchema, response: { 200: agentKeySchema } },
    },
    ({ actor, body }) => writeAs(service, actor, () => createAgent(service, actor, body.name, body.labels)),
  );

  app.get(
    "/v1/agents/:id",
    {
      config: { access: EVERYONE },
      schema: {
        summary: "One agent, with what its limits have left",
        params: idParamsSchema,
        response: { 200: agentDetailSchema },
      },
    },
    ({ person, params }) => {
      const agent = getVisibleAgent(service, person.grant, params.id);
      const now = service.clock();
      const budgets = agent.mandate
        ? budgetsOf(agent.mandate.compiled.mandate, ledgerOf(service, agent, now), now)
        : [];
      return { ...viewOf(agent.id), budgets };
    },
  );

  app.post(
    "/v1/agents/:id/key",
    {
      config: { access: ADMINS },
      schema: {
        summary: "Replace an agent's key",
        params: idParamsSchema,
        body: keyReplacementSchema,
        response: { 200: agentKeySchema },
      },
    },
    ({ person, params, body }) =>
      writeAs(service, person, () => rotateKey(service, person.id, params.id, body.endRequests)),
  );

  app.post(
    "/v1/agents/:id/revoke",
    {
      config: { access: ADMINS },
      schema: { summary: "Revoke an agent for good", params: idParamsSchema, response: { 200: agentSchema } },
    },
    async ({ person, params }) => {
      await writeAs(service, person, () => revokeAgent(service, person.id, params.id));
      return viewOf(params.id);
    },
  );

  app.post(
    "/v1/freeze",
    {
      config: { access: DECIDERS, scopes: ["freeze"] },
      schema: { summary: "Block every call of one agent, of those with a label, or of all", body: freezeInputSchema },
    },
    async ({ actor, body: { agentId = null, label } }, reply) => {
      await writeAs(service, actor, () => {
        const ids = label ? agentsWithLabel(service, label).map(({ id }) => id) : [agentId];
        if (!isToken(actor)) for (const id of ids) requireDecider(actor.grant, id);
        for (const id of ids) freeze(service, actor.id, id);
      });
      return reply.status(204).send();
    },
  );
}
