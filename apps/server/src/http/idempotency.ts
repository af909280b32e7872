import { canonicalJson, sha256Hex } from "@sayso/protocol";
import type { FastifyReply, FastifyRequest, RouteOptions } from "fastify";
import { LRUCache } from "lru-cache";
import { isToken } from "../core/access/actors.ts";
import type { App } from "./app-type.ts";

const REMEMBERED_MS = 10 * 60_000;

/** Doing one of these twice is harmless, and an old answer could hide that someone has undone it since. */
const ALWAYS_CARRIED_OUT = ["/v1/freeze", "/v1/agents/:id/mandate/revoke", "/v1/retention"];

interface Answer {
  status: number;
  cookie: ReturnType<FastifyReply["getHeader"]>;
  body: unknown;
}

function isChangeByPerson({ method, url, config }: RouteOptions): boolean {
  const isByPerson = config?.access === "ceremony" || Array.isArray(config?.access);
  return isByPerson && method !== "GET" && method !== "HEAD" && !ALWAYS_CARRIED_OUT.includes(url);
}

function identityOf({ headers, actor, person, method, url, body }: FastifyRequest): string | undefined {
  // An old answer would give a token the key of an agent that may have a mandate by now.
  if (actor && isToken(actor)) return undefined;
  const key = headers["idempotency-key"];
  return key && sha256Hex(canonicalJson([key, person?.tokenHash ?? null, method, url, body ?? null]));
}

/**
 * Makes a person's change safe to repeat: the same request, from the same sign-in, with the same `Idempotency-Key`,
 * gets the first one's answer. Answers can hold a new key or link, so they are kept in memory only. A refusal is not kept.
 */
export function useIdempotencyKeys(app: App): void {
  const underWay = new Map<string, Promise<Answer>>();
  const answered = new LRUCache<string, Answer>({
    max: 10_000,
    maxSize: 32 * 2 ** 20,
    sizeCalculation: ({ body }) => canonicalJson(body ?? null).length,
    ttl: REMEMBERED_MS,
    ttlAutopurge: true,
  });

  app.addHook("onRoute", (route: RouteOptions) => {
    if (!isChangeByPerson(route)) return;
    const { handler } = route;

    async function carryOut(identity: string, request: FastifyRequest, reply: FastifyReply): Promise<Answer> {
      const body = await handler.call(request.server, request, reply);
      const answer = { status: reply.statusCode, cookie: reply.getHeader("set-cookie"), body };
      answered.set(identity, answer);
      return answer;
    }

    route.handler = async (request, reply) => {
      const identity = identityOf(request);
      if (!identity) return handler.call(request.server, request, reply);
      const earlier = answered.get(identity) ?? underWay.get(identity);
      if (earlier) {
        const { status, cookie, body } = await earlier;
        if (cookie) reply.header("set-cookie", cookie);
        return reply.status(status).send(body);
      }
      const answer = carryOut(identity, request, reply).finally(() => underWay.delete(identity));
      underWay.set(identity, answer);
      return (await answer).body;
    };
  });
}
