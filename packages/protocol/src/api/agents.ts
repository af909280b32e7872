import * as z from "zod/mini";
import { countSchema, hashSchema, idSchema, jsonObjectSchema, timeSchema } from "../fields.ts";
import { LIMITS } from "../limits.ts";
import { agentLabelSchema, labelSchema, namedSchema } from "./common.ts";

/** `POST /v1/agents` */
export const agentInputSchema = z.strictObject({
  name: labelSchema,
  labels: z.optional(z.array(agentLabelSchema).check(z.maxLength(LIMITS.labelsPerAgent))),
});

/** `POST /v1/agents/{id}/key`. `endRequests` also ends its open requests and unused approvals. */
export const keyReplacementSchema = z.object({ endRequests: z.optional(z.boolean()) });

/** The answer to both. The key is shown this once. */
export const agentKeySchema = z.object({ id: idSchema, key: z.string() });

/** `GET /v1/agents`; `POST /v1/agents/{id}/revoke` */
export const agentSchema = z.extend(namedSchema, {
  createdAt: timeSchema,
  /** The time of its newest decision or hold. */
  lastCallAt: z.nullable(timeSchema),
  revokedAt: z.nullable(timeSchema),
  frozen: z.boolean(),
  /** A recovery from the host ended its key, and it needs a new one. */
  needsKey: z.boolean(),
  /** The mandate languages that its client knew when it last called. `null` until it has. */
  languages: z.nullable(z.array(countSchema)),
  /** What its client last said of itself. The first release says nothing. */
  clientVersion: z.nullable(z.string()),
  /** Whether its newest shell command ran in Sayso's sandbox, by its client's word. `null` until it has sent one. */
  contained: z.nullable(z.boolean()),
  labels: z.array(z.string()),
  /** The service token that was given its present key. */
  keyGivenTo: z.nullable(namedSchema),
  /** Of its newest mandate, in force or not. 0 if it never had one. */
  newestVersion: countSchema,
  pendingRequests: countSchema,
  mandate: z.nullable(
    z.object({
      name: z.string(),
      version: countSchema,
      expiresAt: z.nullable(timeSchema),
      revoked: z.boolean(),
      /** SHA-256 of the mandate's canonical text, so it is the same for agents with the same rules. */
      digest: hashSchema,
    }),
  ),
});

/** What one rule's `limit` has left in its window. Amounts are decimal text. */
export const budgetSchema = z.object({
  ruleId: z.string(),
  per: z.string(),
  calls: z.optional(z.object({ used: countSchema, max: countSchema })),
  sum: z.optional(z.object({ arg: z.string(), used: z.string(), max: z.string(), left: z.string() })),
});

/** `GET /v1/agents/{id}` */
export const agentDetailSchema = z.extend(agentSchema, { budgets: z.array(budgetSchema) });

/** `GET /v1/agents/{id}/mandates`, newest first; `GET /v1/agents/{id}/mandate`; `POST /v1/agents/{id}/mandate/revoke` */
export const mandateVersionSchema = z.object({
  version: countSchema,
  hash: hashSchema,
  mandate: jsonObjectSchema,
  signedAt: timeSchema,
  signedBy: namedSchema,
  revokedAt: z.nullable(timeSchema),
});

/** `POST /v1/freeze`. With neither field, all agents. */
export const freezeInputSchema = z
  .strictObject({ agentId: z.optional(z.nullable(idSchema)), label: z.optional(agentLabelSchema) })
  .check(z.refine(({ agentId, label }) => agentId === undefined || !label, "takes agentId or label, not both"));

export type NewAgentKey = z.infer<typeof agentKeySchema>;
export type Agent = z.infer<typeof agentSchema>;
export type Budget = z.infer<typeof budgetSchema>;
export type AgentDetail = z.infer<typeof agentDetailSchema>;
export type MandateVersion = z.infer<typeof mandateVersionSchema>;
