import {
  agentStatusSchema,
  decisionAnswerSchema,
  decisionQuerySchema,
  isoTime,
  LIMITS,
  outcomeReportSchema,
} from "@sayso/protocol";
import type { FastifyReply } from "fastify";
import { agentOf } from "../../core/access/agent-keys.ts";
import { exchange } from "../../core/decisions/exchange.ts";
import { recordOutcomes } from "../../core/decisions/outcomes.ts";
import { Presence } from "../../core/requests/waiters.ts";
import type { Task } from "../../core/scheduling/threads.ts";
import type { App } from "../../http/app-type.ts";
import { whileReadingBody } from "../../http/uploads.ts";
import type { Service } from "../../service.ts";
import { READ_QUERY, READ_REPORT } from "./messages.ts";
import { readFairly } from "./pacing.ts";
import { serveStream } from "./stream.ts";

/** These routes check their bodies as they read them, so their schemas only describe. */
const validatorCompiler = () => () => true;

export function decisionRoutes(app: App, service: Service): void {
  /** Takes the bytes out of the request, which may then wait long without them. */
  function read<Message>(reply: FastifyReply, task: Task<Uint8Array, Message>): Promise<Message> {
    const { request } = reply;
    const bytes = (request.body as Buffer | undefined) ?? Buffer.alloc(0);
    request.body = undefined;
    return whileReadingBody(reply, () => readFairly(service, request.agent.id, task, bytes));
  }

  app.post(
    "/v1/decisions",
    {
      config: { access: "agent" },
      bodyLimit: LIMITS.messageBytes,
      validatorCompiler,
      schema: {
        summary: "Ask whether a call may run; post again to keep waiting",
        body: decisionQuerySchema,
        response: { 200: decisionAnswerSchema },
      },
    },
    async (request, reply) => {
      const presence = new Presence();
      if (reply.raw.destroyed) presence.leave();
      reply.raw.on("close", () => presence.leave());
      return exchange(service, request.agent, await read(reply, READ_QUERY), presence);
    },
  );

  app.get(
    "/v1/stream",
    {
      websocket: true,
      config: { access: "agent" },
      schema: { summary: "The same exchanges over a WebSocket, many at once" },
    },
    (socket, request) => serveStream(service, request.agent, socket, request.socket),
  );

  app.post(
    "/v1/outcomes",
    {
      config: { access: "agent" },
      validatorCompiler,
      schema: { summary: "Report what became of allowed calls", body: outcomeReportSchema },
    },
    async (request, reply) => {
      await recordOutcomes(service, request.agent, await read(reply, READ_REPORT));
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
