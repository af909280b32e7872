import * as z from "zod/mini";
import { bindingSchema } from "./bindings.ts";
import { sha256Hex, utf8Length } from "./bytes.ts";
import { conform, jsonObjectSchema } from "./fields.ts";
import { canonicalJson } from "./json/canonical.ts";
import { isJsonObject, type JsonObject } from "./json/value.ts";
import { callTooLarge, LIMITS } from "./limits.ts";

/** The server name of a client's own tools, such as Bash and Edit. */
export const BUILTIN_SERVER = "builtin";
/** The built-in tool by which `sayso run` asks to let `{command}` out of its sandbox. */
export const OUTSIDE_TOOL = "Outside";
/** The built-in tool by which `sayso run` asks to open a connection to `{host, port}`. */
export const CONNECT_TOOL = "Connect";
/** The built-in tool by which `sayso exec` asks to run `{command}`. */
export const EXEC_TOOL = "Exec";

const isText = (value: unknown): value is string => typeof value === "string";

// Not z.record, which drops a key named __proto__.
function mapOf<Value>(accepts: (value: unknown) => value is Value): z.ZodMiniCustom<Record<string, Value>> {
  return z.custom<Record<string, Value>>((map) => isJsonObject(map) && Object.values(map).every(accepts));
}

const isFlag = (value: unknown): value is boolean => typeof value === "boolean";

const gitSchema = z.strictObject({
  /** The branch checked out in `cwd`. */
  branch: z.optional(z.string()),
  defaultBranch: z.optional(z.string()),
  /** The top folders of the project's other checkouts. */
  worktrees: z.optional(z.array(z.string())),
  /** A path that the call deletes → whether git ignores all that is there. */
  ignored: z.optional(mapOf(isFlag)),
  /** A name that the call pushes → whether a tag has it. */
  tags: z.optional(mapOf(isFlag)),
  /** Git's settings send a push to other refs than its words name. */
  redirectsPush: z.optional(z.boolean()),
});

/**
 * Facts that only the agent's machine knows. They are hashed with the call, so that a verdict can be replayed.
 * Those after `globs` belong to language 2, and a first-release service refuses them.
 */
export const contextSchema = z.strictObject({
  cwd: z.optional(z.string()),
  project: z.optional(z.string()),
  home: z.optional(z.string()),
  /** Path → real target, where they differ. */
  links: z.optional(mapOf(isText)),
  /** A shell command's file glob → the paths that it matches. */
  globs: z.optional(mapOf((value): value is string[] => Array.isArray(value) && value.every(isText))),
  /** Whose built-in tool this is: `claude-code` when absent. */
  client: z.optional(z.string()),
  /** `sayso run` keeps this call's shell commands in its sandbox. */
  sandbox: z.optional(z.boolean()),
  /** The temporary folders in `$scratch`. */
  scratch: z.optional(z.array(z.string())),
  /** The hosts in `$registries`. */
  registries: z.optional(z.array(z.string())),
  git: z.optional(gitSchema),
  /** For a held call: the URL of the checkout's `origin`, and what the call would push, publish or run. */
  repository: z.optional(z.string()),
  bindings: z.optional(z.array(bindingSchema)),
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
