import * as z from "zod/mini";
import {
  base64urlSchema,
  conform,
  countSchema,
  hashSchema,
  idSchema,
  nonceSchema,
  requireVersion1,
  runIdSchema,
  timeSchema,
} from "./fields.ts";
import { parseJson } from "./json/parse.ts";
import { assertionSchema } from "./statement.ts";
import { trustRootSchema } from "./trust.ts";

/** What settled a decision. Only `mandate` and `approval` can allow. */
export const causeSchema = z.enum([
  "mandate",
  "approval",
  "denied_by_owner",
  "answered_by_owner",
  "approval_used",
  "request_expired",
  "frozen",
]);

export const outcomeSchema = z.enum(["ok", "error", "not_forwarded", "unknown"]);

/** Why a request ended without being used or denied by a person. */
export const closureSchema = z.enum(["expired", "allowed_by_mandate", "denied_by_mandate", "revoked", "restored"]);

const common = { v: z.literal(1), time: timeSchema };

const judgement = {
  agentId: idSchema,
  callHash: hashSchema,
  /** The hash of the agent's current mandate statement. */
  mandate: z.nullable(hashSchema),
  mandateRevoked: z.optional(z.literal(true)),
  /** The rules behind the mandate's own verdict on this call. */
  rules: z.array(z.string()),
  evaluator: countSchema,
  /** The call's run, if the mandate has a rule for that run. */
  run: z.optional(runIdSchema),
};

export const decisionEntrySchema = z.strictObject({
  ...common,
  ...judgement,
  type: z.literal("decision"),
  nonce: nonceSchema,
  verdict: z.enum(["allow", "deny"]),
  cause: causeSchema,
  requestId: z.optional(idSchema),
  /** Hashes of the approval statements that this decision uses up. */
  approvals: z.optional(z.array(hashSchema)),
  editedCallHash: z.optional(hashSchema),
  /** Language 2: the call that was held and approved, if this one differs from it in what has no effect. */
  heldCallHash: z.optional(hashSchema),
});

export const entrySchema = z.discriminatedUnion("type", [
  z.strictObject({
    ...common,
    type: z.literal("root"),
    root: trustRootSchema,
    personName: z.string(),
    /** The fingerprint that a recovery from the host ends. */
    replaces: z.nullable(hashSchema),
  }),
  z.strictObject({ ...common, type: z.literal("statement"), statement: z.string(), assertion: assertionSchema }),
  decisionEntrySchema,
  z.strictObject({
    ...common,
    ...judgement,
    type: z.literal("hold"),
    requestId: idSchema,
    approvalsNeeded: countSchema,
    expiresAt: timeSchema,
  }),
  z.strictObject({
    ...common,
    type: z.literal("denial"),
    agentId: idSchema,
    requestId: idSchema,
    personId: idSchema,
    /** The person sent text in place of the tool's result. */
    answered: z.optional(z.literal(true)),
  }),
  z.strictObject({
    ...common,
    type: z.literal("closure"),
    agentId: idSchema,
    requestId: idSchema,
    why: closureSchema,
  }),
  z.strictObject({
    ...common,
    type: z.literal("outcome"),
    agentId: idSchema,
    /** The log index of the decision. */
    decision: countSchema,
    outcome: outcomeSchema,
  }),
  z.strictObject({ ...common, type: z.literal("agent_created"), by: idSchema, agentId: idSchema, name: z.string() }),
  z.strictObject({ ...common, type: z.literal("agent_key_rotated"), by: idSchema, agentId: idSchema }),
  z.strictObject({ ...common, type: z.literal("agent_revoked"), by: idSchema, agentId: idSchema }),
  z.strictObject({
    ...common,
    type: z.literal("mandate_revoked"),
    by: idSchema,
    agentId: idSchema,
    mandate: hashSchema,
  }),
  z.strictObject({ ...common, type: z.literal("freeze"), by: idSchema, agentId: z.nullable(idSchema) }),
  z.strictObject({ ...common, type: z.literal("person_removed"), by: idSchema, personId: idSchema }),
  z.strictObject({ ...common, type: z.literal("passkey_removed"), by: idSchema, passkeyId: base64urlSchema }),
  z.strictObject({
    ...common,
    type: z.literal("erasure"),
    /** `null` when the retention setting did it. */
    by: z.nullable(idSchema),
    /** Covers earlier entries: those with this call hash, or those before this log index. */
    scope: z.union([z.strictObject({ callHash: hashSchema }), z.strictObject({ beforeIndex: countSchema })]),
  }),
  z.strictObject({ ...common, type: z.literal("restored"), backupTime: timeSchema }),
  z.strictObject({
    ...common,
    /** Administration that carries no authority, such as a new invitation or channel. Verifiers only report it. */
    type: z.literal("notice"),
    /** `null` when it was done on the host. */
    by: z.nullable(idSchema),
    event: z.string(),
    subject: z.optional(z.string()),
  }),
]);

export type Entry = z.infer<typeof entrySchema>;
export type EntryType = Entry["type"];
export type EntryOf<Type extends EntryType> = Extract<Entry, { type: Type }>;
export type Cause = z.infer<typeof causeSchema>;
export type Outcome = z.infer<typeof outcomeSchema>;
export type Closure = z.infer<typeof closureSchema>;

export function parseEntry(text: string): Entry {
  const value = parseJson(text);
  requireVersion1(value, "The log entry");
  return conform(entrySchema, value, "invalid_entry", "The log entry");
}
