import * as z from "zod/mini";
import { countSchema, idSchema, runIdSchema, timeSchema } from "../fields.ts";
import { namedSchema, pageQueryShape } from "./common.ts";

/**
 * `silent`: its client stopped reporting, and never said that it ended. `idle`: a run whose client makes no reports
 * has made no call for a while.
 */
export const runStateSchema = z.enum(["running", "ended", "stopped", "silent", "idle"]);

/** A run as a request shows it. All but its state and times are its client's word. */
export const runSummarySchema = z.object({
  id: runIdSchema,
  state: runStateSchema,
  client: z.nullable(z.string()),
  /** `null` if it was not sent, or once erased. */
  task: z.nullable(z.string()),
  repository: z.nullable(z.string()),
  branch: z.nullable(z.string()),
  job: z.nullable(z.object({ name: z.nullable(z.string()), url: z.string() })),
  startedAt: timeSchema,
});

/** `GET /v1/runs/{id}`; `POST /v1/runs/{id}/stop`. The page at `/runs/{id}` shows it. */
export const runSchema = z.extend(runSummarySchema, {
  agent: namedSchema,
  taskErased: z.boolean(),
  /** Its newest call or report. */
  seenAt: timeSchema,
  endedAt: z.nullable(timeSchema),
  exitCode: z.nullable(countSchema),
  stop: z.nullable(z.object({ person: namedSchema, at: timeSchema })),
  calls: z.object({ allowed: countSchema, denied: countSchema, held: countSchema }),
  /** Its requests that wait for an answer, and those whose approval has not been used. */
  pendingRequests: countSchema,
  unusedApprovals: countSchema,
  canStop: z.boolean(),
});

/** `GET /v1/runs`, newest first */
export const runQuerySchema = z.object({ ...pageQueryShape, agentId: z.optional(idSchema) });

export const runParamsSchema = z.object({ id: runIdSchema });

export type RunState = z.infer<typeof runStateSchema>;
export type RunSummary = z.infer<typeof runSummarySchema>;
export type Run = z.infer<typeof runSchema>;
