import * as z from "zod/mini";
import { causeSchema, outcomeSchema } from "../entry.ts";
import { evidenceSchema } from "../evidence.ts";
import { countSchema, hashSchema, idSchema, runIdSchema, timeSchema } from "../fields.ts";
import { LIMITS } from "../limits.ts";
import { namedSchema, pageQueryShape } from "./common.ts";
import { requestStateSchema } from "./requests.ts";

const verdictSchema = z.enum(["allow", "deny", "hold"]);
/** A date stands for that whole day in UTC. */
const momentSchema = z.union(
  [z.iso.datetime({ offset: true }), z.iso.date()],
  "must be a date such as 2027-01-31, or a time such as 2027-01-31T14:00:00Z",
);
const daysSchema = z.int().check(z.gte(1), z.lte(36_500));

export const indexParamsSchema = z.object({ index: z.coerce.number().check(z.int(), z.gte(0)) });

/** `GET /v1/audit/decisions.csv` */
export const activityFilterSchema = z.object({
  agentId: z.optional(idSchema),
  runId: z.optional(runIdSchema),
  tool: z.optional(z.string().check(z.maxLength(LIMITS.nameLength))),
  verdict: z.optional(verdictSchema),
  /** Someone who approved or denied the call. */
  personId: z.optional(idSchema),
  from: z.optional(momentSchema),
  /** A time is not included. A date is. */
  to: z.optional(momentSchema),
  /** Part of the server, tool, arguments, or name of the agent or of who answered; or a whole call hash, nonce or request id. */
  q: z.optional(z.string().check(z.maxLength(200))),
});

/** `GET /v1/audit/decisions`, newest first */
export const activityQuerySchema = z.extend(activityFilterSchema, pageQueryShape);

/** `GET /v1/audit/decisions/{index}`: the service's own account. `…/evidence` proves it. */
export const activitySchema = z.object({
  index: countSchema,
  time: timeSchema,
  agent: namedSchema,
  runId: z.nullable(runIdSchema),
  server: z.string(),
  tool: z.string(),
  /** The start of the most telling argument. Where an edited call ran, it is that call's. */
  preview: z.nullable(z.string()),
  /** The approval is for other arguments than the agent sent. */
  edited: z.boolean(),
  erased: z.boolean(),
  callHash: hashSchema,
  verdict: verdictSchema,
  /** `null` for a hold. */
  cause: z.nullable(causeSchema),
  reason: z.string(),
  outcome: z.nullable(outcomeSchema),
  request: z.nullable(
    z.object({
      id: idSchema,
      state: requestStateSchema,
      note: z.nullable(z.string()),
      answered: z.boolean(),
      /** Hashes of the approval statements that count. Any other in its story was withdrawn or set aside. */
      approvals: z.array(hashSchema),
    }),
  ),
  /** Who denied the request, or else who approved it. */
  people: z.array(namedSchema),
});

/** `GET /v1/audit/changes`: the log's entries that are not about one call, newest first. */
export const changeQuerySchema = z.object(pageQueryShape);
export const changeSchema = z.object({
  index: countSchema,
  time: timeSchema,
  /** The entry's type, or the statement's. */
  type: z.string(),
  signed: z.boolean(),
  /** `null` when it was done on the host, or by the retention setting. */
  by: z.nullable(namedSchema),
  summary: z.string(),
});

/** `GET /v1/audit/restore`: the newest restore from a backup, if there was one. */
export const restoreStatusSchema = z.object({
  restore: z.nullable(
    z.object({
      restoredAt: timeSchema,
      backupTime: timeSchema,
      /** Nobody ran `sayso restore`: a client or browser showed a checkpoint that the log had lost. */
      detected: z.boolean(),
      /** The `restore` statement, once an admin has signed it. */
      acknowledgement: z.nullable(evidenceSchema),
    }),
  ),
});

/** `POST /v1/erasures`: the call of one decision or hold, wherever it occurs; a run's task; or all of an age. */
export const erasureInputSchema = z.union([
  z.strictObject({ index: countSchema }),
  z.strictObject({ runId: runIdSchema }),
  z.strictObject({ olderThanDays: daysSchema }),
]);
export const erasureSchema = z.object({
  /** How many decisions and holds lost their arguments. */
  erased: countSchema,
  /** `false` while another program, such as a backup, reads the database. The service then keeps trying. */
  goneFromDisk: z.boolean(),
});

/** `GET /v1/erasures/copies?index=`: versions of the agent's mandate that quote a call's arguments. */
export const copiesSchema = z.object({ versions: z.array(countSchema) });

/** `GET` and `PUT /v1/retention`. `null` keeps arguments for ever. */
export const retentionSchema = z.strictObject({ keepDays: z.nullable(daysSchema) });

export type ActivityFilter = z.infer<typeof activityFilterSchema>;
export type Activity = z.infer<typeof activitySchema>;
export type Change = z.infer<typeof changeSchema>;
export type RestoreStatus = z.infer<typeof restoreStatusSchema>;
export type Erasure = z.infer<typeof erasureSchema>;
export type Retention = z.infer<typeof retentionSchema>;
export type Copies = z.infer<typeof copiesSchema>;
