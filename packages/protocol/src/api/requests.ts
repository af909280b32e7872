import * as z from "zod/mini";
import { closureSchema, outcomeSchema } from "../entry.ts";
import { countSchema, hashSchema, idSchema, jsonObjectSchema, runIdSchema, timeSchema } from "../fields.ts";
import { LIMITS } from "../limits.ts";
import { namedSchema, pageQueryShape } from "./common.ts";
import { runSummarySchema } from "./runs.ts";

/** `released`: a newer mandate allows the call, so nobody needs to answer. */
export const requestStateSchema = z.enum(["pending", "approved", "used", "denied", "expired", "released"]);

/** `GET /v1/requests`, newest first */
export const requestQuerySchema = z.object({
  ...pageQueryShape,
  state: z.optional(requestStateSchema),
  agentId: z.optional(idSchema),
  runId: z.optional(runIdSchema),
  /** Request ids, with commas between. */
  ids: z.optional(z.string().check(z.maxLength(30 * LIMITS.requestsPerApproval))),
});

/** `GET /v1/requests/{id}`. With `omit`, a large call is left out as in the list: for following a request's state. */
export const oneRequestQuerySchema = z.object({ largeCall: z.optional(z.literal("omit")) });

/** `GET /v1/requests/{id}`. The page at `/requests/{id}` shows it. */
export const requestSchema = z.object({
  id: idSchema,
  state: requestStateSchema,
  agent: namedSchema,
  server: z.string(),
  tool: z.string(),
  callHash: hashSchema,
  /** `null` once erased, or when left out. */
  call: z.nullable(jsonObjectSchema),
  /** In a list, a call or an edit of more than 64 KiB is left out. `GET /v1/requests/{id}` has it. */
  callOmitted: z.boolean(),
  /** What the approvals so far are for, when an approver changed the arguments. */
  edit: z.nullable(z.object({ callHash: hashSchema, call: z.nullable(jsonObjectSchema) })),
  /** Why it was held. */
  reason: z.string(),
  rules: z.array(z.string()),
  /** The parts of a string argument that caused the hold, in UTF-16 offsets. */
  marks: z.array(z.object({ arg: z.string(), start: countSchema, end: countSchema })),
  /** For a call in the sandbox: the commands of its line that leave the sandbox if it is approved. */
  outside: z.nullable(z.array(z.string())),
  /** The agent's own reason for the call. `null` if it gave none, or once erased. */
  said: z.nullable(z.string()),
  /** The run that asked last. */
  run: z.nullable(runSummarySchema),
  callerWaiting: z.boolean(),
  /** Whether the person who asks may answer it. */
  canDecide: z.boolean(),
  approvalsNeeded: countSchema,
  approvals: z.array(z.object({ person: namedSchema, at: timeSchema })),
  denial: z.nullable(z.object({ person: namedSchema, note: z.nullable(z.string()), response: z.nullable(z.string()) })),
  closure: z.nullable(closureSchema),
  /** The client's word on what happened after it claimed the approval. */
  outcome: z.nullable(outcomeSchema),
  /** Log indexes of the hold, and of the decision that used the approval. */
  holdIndex: countSchema,
  decisionIndex: z.nullable(countSchema),
  createdAt: timeSchema,
  /** While pending, the end of the request. Once approved, the end of the approval. */
  expiresAt: timeSchema,
  closedAt: z.nullable(timeSchema),
});

/** `POST /v1/requests/{id}/deny` */
export const denialInputSchema = z.strictObject({ note: z.optional(z.string().check(z.maxLength(LIMITS.noteLength))) });

/** `POST /v1/requests/{id}/respond`: the tool does not run, and the agent gets this text. */
export const responseInputSchema = z.strictObject({
  text: z.string().check(z.minLength(1), z.maxLength(LIMITS.responseLength)),
});

export type RequestState = z.infer<typeof requestStateSchema>;
export type HeldRequest = z.infer<typeof requestSchema>;
