import { type Role, SaysoError, TOKEN_PREFIX, type TokenScope, tokenScopeSchema } from "@sayso/protocol";
import type { FastifyRequest, RouteOptions } from "fastify";
import { type Actor, authenticateToken } from "../core/access/actors.ts";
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

/** An approver sees only some agents, and the log cannot be given in part. */
export const SEE_ALL: readonly Role[] = ["admin", "auditor"];
export const ANY_SCOPE: readonly TokenScope[] = tokenScopeSchema.options;

export const SIGN_IN_COOKIE = "sayso";

const REQUESTS_A_MINUTE = { public: 600, ceremony: 60 };

declare module "fastify" {
  interface FastifyContextConfig {
    access?: Access;
    /** Beside the roles, a service token with one of these scopes. The route must read `actor`, not `person`. */
    scopes?: readonly TokenScope[];
  }
  interface FastifyRequest {
    agent: Caller;
    person: SignedIn;
    actor: Actor;
  }
}

/** Guards each route by its `config.access`, before any body is read. A route without one cannot be registered. */
export function useAccessRules(app: App, service: Service): void {
  app.decorateRequest("agent");
  app.decorateRequest("person");
  app.decorateRequest("actor");

  const checkOrigin = async (request: FastifyRequest): Promise<void> => {
    const { origin } = request.headers;
    const onlyReads = ["GET", "HEAD"].includes(request.method) && !request.ws;
    if (origin === undefined ? onlyReads : knownOrigins(service).includes(origin)) return;
    throw new SaysoError("wrong_origin", `This works only from a page at ${service.config.publicUrl}.`);
  };

  const checkToken = (request: FastifyRequest, token: string, scopes: readonly TokenScope[]): void => {
    const holder = authenticateToken(service, token);
    if (!scopes.some((scope) => holder.scopes.includes(scope))) {
      const lack =
        scopes.length > 0 ? `This needs a token with the scope ${scopes.join(" or ")}.` : "No token can do this.";
      throw new SaysoError("forbidden", lack);
    }
    request.actor = holder;
  };

  /** A request with a token is judged by that alone, whatever cookie comes with it. */
  const checkActor = (roles: readonly Role[], scopes: readonly TokenScope[]) => async (request: FastifyRequest) => {
    const token = serviceTokenOf(request);
    if (token) return checkToken(request, token, scopes);
    await checkOrigin(request);
    request.person = authenticatePerson(service, signInTokenOf(request));
    request.actor = request.person;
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
      const scopes = route.config?.scopes ?? [];
      route.onRequest = checkActor(access, scopes);
      // Again once the body is in, since a slow upload could outlast a removal.
      if (route.method !== "GET") route.preHandler = checkActor(access, scopes);
      const description = `Roles: ${access.join(", ")}.`;
      const security: Record<string, string[]>[] = [
        { signIn: [] },
        ...scopes.map((scope) => ({ serviceToken: [scope] })),
      ];
      route.schema = { description, ...route.schema, security, tags: ["People"] };
    }
  });
}

/** The origin of a request that passed the origin check with a method that writes. */
export function originOf(request: FastifyRequest): string {
  return request.headers.origin as string;
}

function serviceTokenOf({ headers }: FastifyRequest): string | undefined {
  const bearer = /^Bearer +(\S+)$/i.exec(headers.authorization ?? "")?.[1];
  return bearer?.startsWith(TOKEN_PREFIX) ? bearer : undefined;
}

export function signInTokenOf({ server, headers }: FastifyRequest): string | undefined {
  return server.parseCookie(headers.cookie ?? "")[SIGN_IN_COOKIE];
}
