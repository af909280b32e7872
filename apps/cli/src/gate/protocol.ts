// What a gate reads and writes, one JSON object on each line. docs/gate.md describes it.
import type { Environment, HeldAs, Permission, Refusal } from "@sayso/client";
import {
  type AgentStatus,
  type ErrorCode,
  isJsonObject,
  jsonObjectSchema,
  LIMITS,
  nonceSchema,
  outcomeSchema,
} from "@sayso/protocol";
import * as z from "zod/mini";
import type { HookExit } from "../hook/exit.ts";

/** Room for the largest event in base64, and the hook's variables. */
export const LONGEST_LINE_BYTES = 1.5 * LIMITS.hookEventBytes;

export const requestIdSchema = z.union([z.string().check(z.maxLength(256)), z.int()]);

const envelope = { v: z.literal(1), id: requestIdSchema };
const folder = z.optional(z.string());

const hookSchema = z.strictObject({
  /** The bytes that the client gave its hook, in base64. */
  event: z.base64(),
  timeout: z.number().check(z.gt(0)),
  keepPrompts: z.boolean(),
  client: z.optional(z.string()),
  cwd: z.string(),
  env: z.custom<Environment>(
    (env) => isJsonObject(env) && Object.values(env).every((value) => typeof value === "string"),
  ),
});

/** Strict throughout: above all, no caller can state a fact such as `sandbox`. */
export const requestSchema = z.discriminatedUnion("type", [
  z.strictObject({
    ...envelope,
    type: z.literal("ask"),
    call: z.strictObject({
      server: z.string(),
      tool: z.string(),
      arguments: z.optional(jsonObjectSchema),
      context: z.optional(z.strictObject({ cwd: folder, project: folder, home: folder })),
      surroundings: z.optional(z.strictObject({ project: folder, home: folder })),
      remote: z.optional(z.boolean()),
    }),
    holdSeconds: z.optional(z.number().check(z.gte(0))),
    run: z.optional(z.string()),
    reason: z.optional(z.string()),
  }),
  z.strictObject({ ...envelope, type: z.literal("report"), nonce: nonceSchema, outcome: outcomeSchema }),
  z.strictObject({ ...envelope, type: z.literal("status") }),
  z.extend(hookSchema, { ...envelope, type: z.literal("hook") }),
  // These two carry the id of an open request, and get no reply of their own.
  z.strictObject({ ...envelope, type: z.literal("cancel") }),
  z.strictObject({ ...envelope, type: z.literal("pong") }),
]);

export type RequestId = z.infer<typeof requestIdSchema>;
export type HookRequest = z.infer<typeof hookSchema>;
export type Request = Exclude<z.infer<typeof requestSchema>, { type: "cancel" | "pong" }>;

/** Each request gets exactly one. */
export type FinalReply =
  | ({ type: "ruling" } & (Omit<Permission, "verdict" | "mandate" | "context" | "bindings"> | Refusal))
  | ({ type: "exit" } & HookExit)
  | { type: "status"; version: string; agent: AgentStatus }
  | { type: "done" }
  | { type: "error"; code: ErrorCode; message: string };

export type Reply = FinalReply | { type: "held"; request: HeldAs } | { type: "ping" };
