import * as z from "zod/mini";
import { countSchema, hashSchema, idSchema, jsonObjectSchema, timeSchema } from "../fields.ts";
import { LIMITS } from "../limits.ts";
import { grantSchema } from "../roles.ts";
import { tokenScopeSchema } from "../service-token.ts";
import { agentIdsSchema, agentLabelSchema, labelSchema } from "./common.ts";
import { webauthnJsonSchema } from "./people.ts";

/** `POST /v1/statements` */
export const draftInputSchema = z.discriminatedUnion("type", [
  z
    .strictObject({
      type: z.literal("mandate"),
      agentId: z.optional(idSchema),
      /** In place of `agentId`, to sign one mandate for many agents. */
      agentIds: z.optional(agentIdsSchema),
      mandate: jsonObjectSchema,
      /** The version that was edited, 0 for none. If another is current, the answer is `mandate_conflict`. */
      baseVersion: z.optional(countSchema),
      /** The same for each of `agentIds`, by id. */
      baseVersions: z.optional(z.record(idSchema, countSchema)),
      /** Remembers this as the label's mandate, to show later which of its agents have another. */
      label: z.optional(agentLabelSchema),
      /** The proposal that this signs. Its bases stand in for `baseVersions`. */
      proposalId: z.optional(idSchema),
    })
    .check(z.refine(({ agentId, agentIds }) => !agentId !== !agentIds, "needs agentId or agentIds, and not both")),
  z.strictObject({
    type: z.literal("approval"),
    requestIds: z.array(idSchema).check(z.minLength(1), z.maxLength(LIMITS.requestsPerApproval)),
    usableForSeconds: z.optional(z.int().check(z.gte(1), z.lte(LIMITS.longestApprovalSeconds))),
    /** Other arguments for a single request. Server, tool and context stay. Earlier approvals no longer count. */
    editedArguments: z.optional(jsonObjectSchema),
  }),
  z.strictObject({ type: z.literal("passkey"), linkId: idSchema }),
  z.strictObject({ type: z.literal("role"), personId: idSchema, grant: grantSchema }),
  z
    .strictObject({
      type: z.literal("unfreeze"),
      agentId: z.optional(z.nullable(idSchema)),
      agentIds: z.optional(agentIdsSchema),
    })
    .check(
      z.refine(({ agentId, agentIds }) => agentId === undefined || !agentIds, "takes agentId or agentIds, not both"),
    ),
  z.strictObject({
    type: z.literal("token"),
    name: labelSchema,
    scopes: z.array(tokenScopeSchema).check(z.minLength(1), z.maxLength(tokenScopeSchema.options.length)),
    usableUntil: timeSchema,
    /** SHA-256 of the token, which the caller makes: `sayso-token1.` and 32 random bytes in base64url. */
    tokenHash: hashSchema,
  }),
  z.strictObject({ type: z.literal("restore") }),
]);

/** A draft can be signed once, for ten minutes, by the person who asked for it. A restart drops it. */
export const draftSchema = z.object({ id: idSchema, statement: z.string(), options: webauthnJsonSchema });

/** `POST /v1/statements/{id}/signature` */
export const signatureInputSchema = z.strictObject({ response: webauthnJsonSchema });
export const signedSchema = z.object({ hash: hashSchema, index: countSchema });

/** `GET /v1/statements/{hash}` gives the same answer, for a signer who missed it. */
export const statementParamsSchema = z.object({ hash: hashSchema });

export type DraftInput = z.infer<typeof draftInputSchema>;
export type Draft = z.infer<typeof draftSchema>;
export type Signed = z.infer<typeof signedSchema>;
