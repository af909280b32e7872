import * as z from "zod/mini";
import { sha256Hex, utf8Length } from "./bytes.ts";
import { SaysoError } from "./errors/error.ts";
import { conform, jsonObjectSchema } from "./fields.ts";
import { canonicalJson } from "./json/canonical.ts";
import { isJsonObject, type JsonObject } from "./json/value.ts";
import { LIMITS } from "./limits.ts";

/** The server name of a client's own tools, such as Bash and Edit. */
export const BUILTIN_SERVER = "builtin";

const isText = (value: unknown): value is string => typeof value === "string";

// Not z.record, which drops a key named __proto__.
function mapOf<Value>(accepts: (value: unknown) => value is Value): z.ZodMiniCustom<Record<string, Value>> {
  return z.custom<Record<string, Value>>((map) => isJsonObject(map) && Object.values(map).every(accepts));
}

/** Facts that only the agent's machine knows. They are hashed with the call, so that a verdict can be replayed. */
export const contextSchema = z.strictObject({
  cwd: z.optional(z.string()),
  project: z.optional(z.string()),
  home: z.optional(z.string()),
  /** Path → real target, where they differ. */
  links: z.optional(mapOf(isText)),
  /** A shell command's file glob → the paths that it matches. */
  globs: z.optional(mapOf((value): value is string[] => Array.isArray(value) && value.every(isText))),
});

const nameSchema = z.string().check(z.minLength(1), z.maxLength(LIMITS.nameLength));

export const callSchema = z.strictObject({
  server: nameSchema,
  tool: nameSchema,
  arguments: z.optional(jsonObjectSchema),
  context: z.optional(contextSchema),
});

export type CallContext = z.infer<typeof contextSchema>;

export interface Call {
  server: string;
  tool: string;
  arguments: JsonObject;
  context?: CallContext;
}

/** A call with its canonical text and the SHA-256 of that text: what is shown, stored and signed for. */
export interface HashedCall {
  call: Call;
  text: string;
  hash: string;
}

export function readCall(value: unknown): Call {
  const call = conform(callSchema, value, "invalid_call", "The call");
  return { ...call, arguments: call.arguments ?? {} };
}

export function hashCall(call: Call): HashedCall {
  // Each part alone, so that arguments which came in canonical order are written quickly whatever the rest is like.
  const { arguments: args, context, server, tool } = call;
  const part = (value: unknown): string => canonicalJson(value, LIMITS.callDepth);
  const contextMember = context ? `"context":${part(context)},` : "";
  const text = `{"arguments":${part(args)},${contextMember}"server":${part(server)},"tool":${part(tool)}}`;
  if (utf8Length(text) > LIMITS.callBytes) throw callTooLarge();
  return { call, text, hash: sha256Hex(text) };
}

export function callTooLarge(): SaysoError {
  return new SaysoError("too_large", `The call is larger than the limit of ${LIMITS.callBytes / 2 ** 20} MiB.`);
}
