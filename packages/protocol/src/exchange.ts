import * as z from "zod/mini";
import { causeSchema, outcomeSchema } from "./entry.ts";
import { countSchema, hashSchema, idSchema, jsonObjectSchema, nonceSchema, runIdSchema, timeSchema } from "./fields.ts";
import { isJsonObject, type JsonObject } from "./json/value.ts";
import { LIMITS } from "./limits.ts";
import { trustRootSchema } from "./trust.ts";

/** `readCall` checks it next, and refuses with a code of its own. */
export const uncheckedCallSchema = z.custom<JsonObject>(isJsonObject, "must be a JSON object");

// What agents send is strict. What they read is not, so that a newer service can add fields.

export const decisionQuerySchema = z.strictObject({
  call: uncheckedCallSchema,
  nonce: nonceSchema,
  /** How long to wait for a person. One poll waits 25 seconds at most. */
  waitSeconds: z.optional(z.number().check(z.gte(0))),
  /** The mandate that the client built `context` for. If another is current, a new nonce gets `mandate_changed`. */
  mandate: z.optional(z.nullable(hashSchema)),
  /** The size of the newest tree that the client has seen, to get a `consistency` proof from it. */
  since: z.optional(countSchema),
  /** That tree's root, in base64. If the log does not hold it, nothing is decided: `history_rewritten`. */
  sinceRoot: z.optional(z.string().check(z.maxLength(44))),
  /** The client has not looked up the call's bindings. If it would be held, nothing is decided: `bindings_needed`. */
  canBind: z.optional(z.literal(true)),
  /** The run that makes the call. It is no part of the call, so an approval can be used by a later run. */
  run: z.optional(runIdSchema),
  /** The agent's own reason for the call, for the card. It is kept only if the call is held. */
  said: z.optional(z.string().check(z.maxLength(LIMITS.noteLength))),
});

export const decisionAnswerSchema = z.object({
  decision: z.enum(["allow", "deny", "pending"]),
  reason: z.string(),
  cause: z.optional(causeSchema),
  /** A C2SP tlog-proof whose `extra` is the decision entry. */
  receipt: z.optional(z.string()),
  /** From the tree of size `since` to the receipt's checkpoint. Absent when the log is shorter than `since`. */
  consistency: z.optional(z.array(z.string())),
  request: z.optional(z.object({ id: idSchema, url: z.string(), expiresAt: timeSchema })),
  /** The call that the approvers signed in place of this one. Only it may run. */
  editedCall: z.optional(jsonObjectSchema),
  /** The call that the decision's `heldCallHash` names. */
  heldCall: z.optional(jsonObjectSchema),
  /** The text that a person gave in place of the tool's result. */
  response: z.optional(z.string()),
});

export const outcomeReportSchema = z.strictObject({
  outcomes: z
    .array(z.strictObject({ nonce: nonceSchema, outcome: outcomeSchema }))
    .check(z.maxLength(LIMITS.outcomesPerReport)),
});

/** RFC 9457. */
export const problemSchema = z.object({
  type: z.string(),
  title: z.string(),
  status: z.number(),
  code: z.string(),
  detail: z.string(),
  faults: z.optional(z.array(z.object({ path: z.array(z.union([z.string(), z.number()])), message: z.string() }))),
});

/** `GET /v1/agent`: what the service says of the key's own agent. Unsigned, so it can only guide a client. */
export const agentStatusSchema = z.object({
  id: idSchema,
  name: z.string(),
  frozen: z.boolean(),
  mandate: z.nullable(z.object({ hash: hashSchema, version: countSchema, revoked: z.boolean() })),
  /** The newest statement that acknowledges a restore. */
  restore: z.nullable(hashSchema),
  time: timeSchema,
});

/** `GET /v1/trust`. `fingerprint` and `root` are `null` until someone has enrolled. */
export const trustSchema = z.object({
  fingerprint: z.nullable(hashSchema),
  root: z.nullable(trustRootSchema),
  publicUrl: z.string(),
  /** Where passkeys work: the public URL, and any origin at which a current passkey was made. */
  origins: z.array(z.string()),
  time: timeSchema,
});

/** `POST /v1/checkpoint`: shows the service a checkpoint that it signed, so that it notices a rollback. */
export const shownCheckpointSchema = z.strictObject({ checkpoint: z.string().check(z.maxLength(8192)) });
export const checkpointStandingSchema = z.object({ standing: z.enum(["continued", "lost"]) });

const frameId = countSchema;

// Lazy, so that the web app's bundler can leave them out.

export const clientFrameSchema = z.lazy(() =>
  z.discriminatedUnion("type", [
    z.extend(decisionQuerySchema, { type: z.literal("decide"), id: frameId }),
    /** The caller left. The `decide` frame with this id is still answered, once. */
    z.strictObject({ type: z.literal("cancel"), id: frameId }),
    z.extend(outcomeReportSchema, { type: z.literal("outcomes"), id: frameId }),
  ]),
);

export const serviceFrameSchema = z.lazy(() =>
  z.discriminatedUnion("type", [
    z.object({ type: z.literal("answer"), id: frameId, answer: decisionAnswerSchema }),
    z.object({ type: z.literal("recorded"), id: frameId }),
    /** `id` is `null` when the frame could not be read. */
    z.object({ type: z.literal("problem"), id: z.nullable(frameId), problem: problemSchema }),
    z.object({ type: z.literal("heartbeat") }),
  ]),
);

export const HEARTBEAT_SECONDS = 15;

export type DecisionQuery = z.infer<typeof decisionQuerySchema>;
export type DecisionAnswer = z.infer<typeof decisionAnswerSchema>;
export type OutcomeReport = z.infer<typeof outcomeReportSchema>;
export type Problem = z.infer<typeof problemSchema>;
export type AgentStatus = z.infer<typeof agentStatusSchema>;
export type Trust = z.infer<typeof trustSchema>;
export type CheckpointStanding = z.infer<typeof checkpointStandingSchema>;
export type ClientFrame = z.infer<typeof clientFrameSchema>;
export type ServiceFrame = z.infer<typeof serviceFrameSchema>;
