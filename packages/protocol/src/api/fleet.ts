import * as z from "zod/mini";
import { hashSchema, idSchema, jsonObjectSchema, timeSchema } from "../fields.ts";
import { agentIdsSchema, agentLabelSchema, namedSchema } from "./common.ts";

export const labelParamsSchema = z.object({ label: agentLabelSchema });

/** `POST /v1/labels/{label}/agents` */
export const labellingSchema = z.strictObject({ add: z.optional(agentIdsSchema), remove: z.optional(agentIdsSchema) });

/** `GET /v1/labels/{label}` */
export const labelDetailSchema = z.object({
  name: z.string(),
  agentIds: z.array(idSchema),
  /** The mandate that was last signed for the label. */
  applied: z.nullable(
    z.object({ mandate: jsonObjectSchema, digest: hashSchema, signedAt: timeSchema, signedBy: namedSchema }),
  ),
  /** Those of its agents whose mandate in force is not that one. */
  driftedIds: z.array(idSchema),
});

export type LabelDetail = z.infer<typeof labelDetailSchema>;
