import * as z from "zod/mini";
import { countSchema, hashSchema, idSchema, jsonObjectSchema, timeSchema } from "../fields.ts";
import { activitySchema } from "./audit.ts";
import { agentIdsSchema, agentLabelSchema, namedSchema, pageQueryShape } from "./common.ts";
import { backtestSchema } from "./insights.ts";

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

/** `POST /v1/backtest`: one draft, tried on several agents' past calls. */
export const fleetBacktestInputSchema = z.strictObject({ agentIds: agentIdsSchema, mandate: jsonObjectSchema });
export const fleetBacktestSchema = z.extend(z.omit(backtestSchema, { budgets: true }), {
  /** Those for which a verdict changes. */
  agents: z.array(
    z.object({ id: idSchema, newlyAllowed: countSchema, newlyHeld: countSchema, newlyDenied: countSchema }),
  ),
});

/** `GET /v1/overview/agents`: how the calls of the last days were first met. Agents without any are left out. */
export const agentVerdictsSchema = z.object({
  days: countSchema,
  items: z.array(z.object({ agentId: idSchema, allowed: countSchema, held: countSchema, denied: countSchema })),
});

/** `GET /v1/log/export`. A cursor is the `next` of the part before, or a log index, such as 0. */
export const cursorQuerySchema = z.object({
  cursor: z.optional(
    z.string().check(z.regex(/^\d{1,15}(-[0-9a-f]{24})?$/, "must be an earlier answer's next, or a log index")),
  ),
});

/** `GET /v1/audit/feed`, oldest first. `more` says that the next page need not be waited for. */
export const feedQuerySchema = z.extend(cursorQuerySchema, { limit: pageQueryShape.limit });
export const feedSchema = z.object({ items: z.array(activitySchema), next: z.string(), more: z.boolean() });

export type FleetBacktest = z.infer<typeof fleetBacktestSchema>;
export type AgentVerdicts = z.infer<typeof agentVerdictsSchema>;
export type Feed = z.infer<typeof feedSchema>;
export type LabelDetail = z.infer<typeof labelDetailSchema>;
