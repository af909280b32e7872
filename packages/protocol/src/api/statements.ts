import * as z from "zod/mini";
import { countSchema, hashSchema, idSchema, jsonObjectSchema } from "../fields.ts";
import { LIMITS } from "../limits.ts";
import { grantSchema } from "../roles.ts";
import { webauthnJsonSchema } from "./people.ts";

/** `POST /v1/statements` */
export const draftInputSchema = z.discriminatedUnion("type", [
  z.strictObject({
    type: z.literal("mandate"),
    agentId: idSchema,
    mandate: jsonObjectSchema,
    /** The version that was edited, 0 for none. If another is current, the answer is `mandate_conflict`. */
    baseVersion: z.optional(countSchema),
  }),
  z.strictObject({
    type: z.literal("approval"),
    requestIds: z.array(idSchema).check(z.minLength(1), z.maxLength(LIMITS.requestsPerApproval)),
    usableForSeconds: z.optional(z.int().check(z.gte(1), z.lte(LIMITS.longestApprovalSeconds))),
    /** Other arguments for a single request. Server, tool and context stay. Earlier approvals no longer count. */
    editedArguments: z.optional(jsonObjectSchema),
  }),
  z.strictObject({ type: z.literal("passkey"), linkId: idSchema }),
  z.strictObject({ type: z.literal("role"), personId: idSchema, grant: grantSchema }),
  z.strictObject({ type: z.literal("unfreeze"), agentId: z.optional(z.nullable(idSchema)) }),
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
