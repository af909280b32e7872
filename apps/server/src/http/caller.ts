import type { Socket } from "node:net";
import type { FastifyRequest } from "fastify";
import { agentOf, type Caller, callerWith } from "../core/access/agent-keys.ts";
import { noteLanguages, readLanguages } from "../core/access/languages.ts";
import type { Core } from "../core/core.ts";

/** Spares a connection that sends the same headers again the work of reading them. */
const lastSeen = new WeakMap<Socket, { authorization: string; languages: string | undefined; caller: Caller }>();

export function authenticateAgent(core: Core, { socket, headers }: FastifyRequest): Caller {
  const { authorization = "" } = headers;
  const languages = headers["sayso-languages"] as string | undefined;
  let seen = lastSeen.get(socket);
  if (seen?.authorization !== authorization || seen.languages !== languages) {
    seen = { authorization, languages, caller: callerWith(authorization, readLanguages(languages)) };
    lastSeen.set(socket, seen);
  }
  agentOf(core, seen.caller);
  noteLanguages(core, seen.caller);
  return seen.caller;
}
