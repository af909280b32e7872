import * as z from "zod/mini";
import { countSchema, idSchema, jsonObjectSchema, timeSchema } from "../fields.ts";
import { budgetSchema } from "./agents.ts";
import { agentLabelSchema, namedSchema } from "./common.ts";

/** A past call. `preview` is the start of its arguments; the log entry at `index` has them whole. */
const exampleSchema = z.object({ index: countSchema, time: timeSchema, preview: z.string() });

/** How many calls, and the tools that made most of them, each with its newest distinct calls. */
const callGroupSchema = z.object({
  count: countSchema,
  tools: z.array(
    z.object({ server: z.string(), tool: z.string(), count: countSchema, examples: z.array(exampleSchema) }),
  ),
});

const effectCountsSchema = z.object({ allow: countSchema, hold: countSchema, deny: countSchema });

/** `POST /v1/agents/{id}/backtest` */
export const backtestInputSchema = z.strictObject({ mandate: jsonObjectSchema });
export const backtestSchema = z.object({
  days: countSchema,
  /** Every call of those days, the erased ones included. */
  calls: countSchema,
  /** Calls whose arguments are erased, so that they could not be judged again. */
  erased: countSchema,
  /** Calls that were held. */
  questions: countSchema,
  /** Questions that the draft allows. */
  spared: countSchema,
  /** Of those, the ones that the current mandate allows too. */
  alreadySpared: countSchema,
  /** How the current mandate and the draft each judge the calls that could be tried. */
  verdicts: z.object({ current: effectCountsSchema, draft: effectCountsSchema }),
  /** Waiting requests that signing the draft now would release, with its limits as far used as they really are. */
  released: countSchema,
  /** Those requests' calls. */
  releasedCalls: callGroupSchema,
  /** Open requests that signing it would deny. */
  turnedDown: countSchema,
  /** The draft's limits, as they would stand once it is signed. */
  budgets: z.array(budgetSchema),
  /** Calls that the draft would hold only because one of its limits was used up. */
  overLimit: countSchema,
  /** The draft's verdict, where it differs from the current mandate's. */
  newlyAllowed: callGroupSchema,
  newlyHeld: callGroupSchema,
  newlyDenied: callGroupSchema,
  /** Calls that a person denied, answered or edited, and that the draft allows as they were asked. */
  overruled: callGroupSchema,
});

/**
 * `GET /v1/agents/{id}/suggestions` for the current mandate, or `POST` with a draft, as for a backtest. With a tool, a
 * single question is enough for a suggestion.
 */
export const suggestionQuerySchema = z.object({ server: z.optional(z.string()), tool: z.optional(z.string()) });
export const suggestionsSchema = z.object({
  /** How many past calls were studied. */
  calls: countSchema,
  items: z.array(
    z.object({
      rules: z.array(jsonObjectSchema),
      /** What to add to the lists of the mandate's `sandbox`. */
      sandbox: z.optional(jsonObjectSchema),
      /** How often such calls were made, how many of them were held, and how many of those were approved. */
      calls: countSchema,
      questions: countSchema,
      approvals: countSchema,
      example: z.string(),
    }),
  ),
  /** Why the remaining questions have no suggestion, commonest first. */
  obstacles: z.array(z.object({ reason: z.string(), ruleIds: z.array(z.string()), questions: countSchema })),
});

/** `GET /v1/overview` */
export const overviewQuerySchema = z.object({
  range: z.optional(z.enum(["24h", "7d", "30d"])),
  /** An IANA name, for where days begin. UTC if absent. */
  timeZone: z.optional(z.string().check(z.maxLength(80))),
  agentId: z.optional(idSchema),
  label: z.optional(agentLabelSchema),
  /** Counts `tools` and `rules` together for the agents that have the same mandate. */
  group: z.optional(z.literal("mandate")),
});

const verdictCountsSchema = z.object({ allowed: countSchema, held: countSchema, denied: countSchema });
const askerShape = {
  agent: namedSchema,
  /** How many others of its group are counted with it. */
  otherAgents: z.optional(countSchema),
  questions: countSchema,
  approved: countSchema,
  denied: countSchema,
};

export const overviewSchema = z.object({
  step: z.enum(["hour", "day"]),
  /** Each call counts once, by the verdict that it first met. */
  totals: verdictCountsSchema,
  series: z.array(z.extend(verdictCountsSchema, { start: timeSchema })),
  answers: z.object({
    approved: countSchema,
    denied: countSchema,
    /** Requests that expired unanswered. */
    missed: countSchema,
    medianSeconds: z.nullable(countSchema),
    slowestTenthSeconds: z.nullable(countSchema),
    /** `underSeconds` is `null` for the last, open-ended band. */
    bands: z.array(z.object({ underSeconds: z.nullable(countSchema), count: countSchema })),
  }),
  tools: z.array(z.object({ ...askerShape, server: z.string(), tool: z.string() })),
  /** `ruleId` is `null` for the calls that no rule covered. */
  rules: z.array(z.object({ ...askerShape, ruleId: z.nullable(z.string()) })),
});

export type CallGroup = z.infer<typeof callGroupSchema>;
export type Backtest = z.infer<typeof backtestSchema>;
export type SuggestionQuery = z.infer<typeof suggestionQuerySchema>;
export type Suggestions = z.infer<typeof suggestionsSchema>;
export type OverviewQuery = z.infer<typeof overviewQuerySchema>;
export type VerdictCounts = z.infer<typeof verdictCountsSchema>;
export type Overview = z.infer<typeof overviewSchema>;
