import * as z from "zod/mini";
import { idSchema, runIdSchema, timeSchema } from "./fields.ts";
import { LIMITS } from "./limits.ts";

/** `PUT /v1/runs/{id}`: the client's own word about a run. The first word on each field stands. */
export const runReportSchema = z.lazy(() => {
  const line = z.optional(z.string().check(z.maxLength(LIMITS.nameLength)));
  const url = z.string().check(z.maxLength(2048), z.regex(/^https?:\/\/[!-~]+$/, "must be an http or https address"));
  return z.strictObject({
    /** The program that does the work, such as `claude-code`. */
    client: line,
    /** What the agent was asked to do. */
    task: z.optional(z.string().check(z.maxLength(LIMITS.taskLength))),
    repository: line,
    branch: line,
    job: z.optional(z.strictObject({ name: line, url })),
    /** Nothing stays with the run to report again, so its silence means nothing. */
    unwatched: z.optional(z.literal(true)),
    /** Ends the run. */
    exitCode: z.optional(z.int().check(z.gte(0), z.lte(255))),
  });
});

/** The answer. Unsigned, so it can only guide a client. */
export const runStandingSchema = z.lazy(() =>
  z.object({
    id: runIdSchema,
    url: z.string(),
    /** A person has stopped the run, and its calls are refused. */
    stopped: z.boolean(),
    /** Its first hundred pending requests. */
    waiting: z.array(
      z.object({ id: idSchema, server: z.string(), tool: z.string(), url: z.string(), expiresAt: timeSchema }),
    ),
    /** Its first hundred requests whose approval has not been used. */
    approved: z.array(idSchema),
  }),
);

/** A client that has reported a run does so again this often, until the run ends. */
export const RUN_REPORT_SECONDS = 20;

export type RunReport = z.infer<typeof runReportSchema>;
export type RunStanding = z.infer<typeof runStandingSchema>;
