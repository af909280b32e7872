import * as z from "zod/mini";
import { countSchema, jsonObjectSchema } from "./fields.ts";

/**
 * Some of the log's entries, in log order, each proved under one checkpoint. It starts with the root entry and holds
 * every later change to people and passkeys, so that the statements in it can be traced to the fingerprint.
 */
export const evidenceSchema = z.strictObject({
  v: z.literal(1),
  format: z.literal("sayso-evidence"),
  checkpoint: z.string(),
  entries: z.array(
    z.strictObject({
      index: countSchema,
      entry: z.string(),
      /** The inclusion proof, in base64. */
      proof: z.array(z.string()),
      call: z.optional(jsonObjectSchema),
      editedCall: z.optional(jsonObjectSchema),
    }),
  ),
});

export type Evidence = z.infer<typeof evidenceSchema>;
