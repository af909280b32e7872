import { type Role, SaysoError } from "@sayso/protocol";
import type { FastifyRequest, RouteOptions } from "fastify";
import type { Caller } from "../core/access/agent-keys.ts";
import { knownOrigins } from "../core/access/origins.ts";
import { authenticatePerson, type SignedIn } from "../core/access/sign-ins.ts";
import type { Service } from "../service.ts";
import type { App } from "./app-type.ts";
import { authenticateAgent } from "./caller.ts";

/**
 * Who may use a route: anyone without a limit (`open`), anyone at a limited rate (`public`), a browser at one of our
 * origins before sign-in (`ceremony`), an agent with its key, or a signed-in person with one of these roles.
 */
export type Access = "open" | "public" | "ceremony" | "agent" | readonly Role[];

export const EVERYONE: readonly Role[] = ["admin", "approver", "auditor"];
export const DECIDERS: readonly Role[] = ["admin", "approver"];
export const ADMINS: readonly Role[] = ["admin"];

export const SIGN_IN_COOKIE = "sayso";

const REQUESTS_A_MINUTE = { public: 600, ceremony: 60 };

declare module "fastify" {
  interface FastifyContextConfig {
    access?: Access;
  }
  interface FastifyRequest {
    agent: Caller;
    person: SignedIn;
  }
}

/** Guards each route by its `config.access`, before any body is read. A route without one cannot be registered. */
export function useAccessRules(app: App, service: Service): void {
  app.decorateRequest("agent");
  app.decorateRequest("person");

  const checkOrigin = async (request: FastifyRequest): Promise<void> => {
    const { origin } = request.headers;
    const onlyReads = ["GET", "HEAD"].includes(request.method) && !request.ws;
    if (origin === undefined ? onlyReads : knownOrigins(service).includes(origin)) return;
    throw new SaysoError("wrong_origin", `This works only from a page at ${service.config.publicUrl}.`);
  };

  const checkPerson = (roles: readonly Role[]) => async (request: FastifyRequest) => {
    request.person = authenticatePerson(service, signInTokenOf(request));
    if (!roles.includes(request.person.grant.role)) {
      throw new SaysoError("forbidden", `An ${request.person.grant.role} cannot do this.`);
    }
  };

  app.addHook("onRoute", (route: RouteOptions) => {
    const access = route.config?.access;
    if (!access) throw new Error(`${route.method} ${route.url} does not say who may use it.`);
    if (access === "agent") {
      route.onRequest = (request, _reply, done) => {
        request.agent = authenticateAgent(service, request);
        done();
      };
      route.schema = { ...route.schema, security: [{ agentKey: [] }], tags: ["Agent"] };
    } else if (access === "public" || access === "ceremony") {
      const limit = app.rateLimit({ max: REQUESTS_A_MINUTE[access], timeWindow: 60_000 });
      route.onRequest = access === "ceremony" ? [limit, checkOrigin] : [limit];
      route.schema = { ...route.schema, tags: ["Public"] };
    } else if (access !== "open") {
      route.onRequest = [checkOrigin, checkPerson(access)];
      // Again once the body is in, since a slow upload could outlast a removal.
      if (route.method !== "GET") route.preHandler = checkPerson(access);
      const description = `Roles: ${access.join(", ")}.`;
      route.schema = { description, ...route.schema, security: [{ signIn: [] }], tags: ["People"] };
    }
  });
}

/** The origin of a request that passed the origin check with a method that writes. */
export function originOf(request: FastifyRequest): string {
  return request.headers.origin as string;
}

export function signInTokenOf({ server, headers }: FastifyRequest): string | undefined {
  return server.parseCookie(headers.cookie ?? "")[SIGN_IN_COOKIE];
}
