import type { Socket } from "node:net";
import type { FastifyRequest } from "fastify";
import { agentOf, type Caller, callerWith } from "../core/access/agent-keys.ts";
import { noteClientFacts, readClientVersion } from "../core/access/client-facts.ts";
import { readLanguages } from "../core/access/languages.ts";
import type { Core } from "../core/core.ts";

/** Spares a connection that sends the same headers again the work of reading them. */
const lastSeen = new WeakMap<
  Socket,
  { authorization: string; languages?: string; userAgent?: string; caller: Caller }
>();

export function authenticateAgent(core: Core, { socket, headers }: FastifyRequest): Caller {
  const { authorization = "", "user-agent": userAgent } = headers;
  const languages = headers["sayso-languages"] as string | undefined;
  let seen = lastSeen.get(socket);
  if (seen?.authorization !== authorization || seen.languages !== languages || seen.userAgent !== userAgent) {
    seen = {
      authorization,
      languages,
      userAgent,
      caller: callerWith(authorization, readLanguages(languages), readClientVersion(userAgent)),
    };
    lastSeen.set(socket, seen);
  }
  const { caller } = seen;
  agentOf(core, caller);
  noteClientFacts(core, caller.id, { languages: caller.languages, clientVersion: caller.clientVersion });
  return caller;
}
