import {
  agentStatusSchema,
  decisionAnswerSchema,
  decisionQuerySchema,
  isoTime,
  LIMITS,
  outcomeReportSchema,
} from "@sayso/protocol";
import { agentOf } from "../../core/access/agent-keys.ts";
import { exchange } from "../../core/decisions/exchange.ts";
import { recordOutcomes } from "../../core/decisions/outcomes.ts";
import { Presence } from "../../core/requests/waiters.ts";
import type { App } from "../../http/app-type.ts";
import type { Service } from "../../service.ts";
import { serveStream } from "./stream.ts";

export function decisionRoutes(app: App, service: Service): void {
  app.post(
    "/v1/decisions",
    {
      config: { access: "agent" },
      bodyLimit: LIMITS.messageBytes,
      schema: {
        summary: "Ask whether a call may run; post again to keep waiting",
        body: decisionQuerySchema,
        response: { 200: decisionAnswerSchema },
      },
    },
    (request, reply) => {
      const presence = new Presence();
      if (reply.raw.destroyed) presence.leave();
      reply.raw.on("close", () => presence.leave());
      return exchange(service, request.agent, request.body, presence);
    },
  );

  app.get(
    "/v1/stream",
    {
      websocket: true,
      config: { access: "agent" },
      schema: { summary: "The same exchanges over a WebSocket, many at once" },
    },
    (socket, request) => serveStream(service, request.agent, socket),
  );

  app.post(
    "/v1/outcomes",
    {
      config: { access: "agent" },
      schema: { summary: "Report what became of allowed calls", body: outcomeReportSchema },
    },
    async (request, reply) => {
      await recordOutcomes(service, request.agent, request.body);
      return reply.status(204).send();
    },
  );

  app.get(
    "/v1/agent",
    {
      config: { access: "agent" },
      schema: { summary: "The key's own agent and its current mandate", response: { 200: agentStatusSchema } },
    },
    (request) => {
      const { id, name, frozen, mandate } = agentOf(service, request.agent);
      return {
        id,
        name,
        frozen,
        mandate: mandate ? { hash: mandate.hash, version: mandate.version, revoked: mandate.revokedAt !== null } : null,
        restore: service.stores.log.newestStatement("restore")?.hash ?? null,
        time: isoTime(service.clock()),
      };
    },
  );
}
