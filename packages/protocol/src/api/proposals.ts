import * as z from "zod/mini";
import { countSchema, idSchema, jsonObjectSchema, timeSchema } from "../fields.ts";
import { LIMITS } from "../limits.ts";
import { agentLabelSchema, labelSchema, namedSchema, pageQueryShape } from "./common.ts";

const noteSchema = z.string().check(z.trim(), z.maxLength(LIMITS.noteLength));

/** `POST /v1/proposals` */
export const proposalInputSchema = z
  .strictObject({
    mandate: jsonObjectSchema,
    /** Names or ids. */
    agents: z.optional(z.array(labelSchema).check(z.minLength(1), z.maxLength(LIMITS.agentsPerStatement))),
    /** In place of `agents`: those that have this label now. */
    label: z.optional(agentLabelSchema),
    commitUrl: z.optional(z.url({ protocol: /^https?$/, normalize: true }).check(z.maxLength(2000))),
    note: z.optional(noteSchema),
  })
  .check(z.refine(({ agents, label }) => !agents !== !label, "needs agents or label, and not both"));

/** `replaced`: its proposer put another before the admins, for the same agents or label. */
export const proposalStateSchema = z.enum(["open", "signed", "declined", "replaced"]);

/** `GET /v1/proposals`, newest first */
export const proposalQuerySchema = z.object({ ...pageQueryShape, state: z.optional(proposalStateSchema) });
export const proposalSummarySchema = z.object({
  id: idSchema,
  url: z.string(),
  state: proposalStateSchema,
  /** The mandate's. */
  name: z.string(),
  label: z.nullable(z.string()),
  agentCount: countSchema,
  /** The link and the note are the proposer's word. */
  commitUrl: z.nullable(z.string()),
  note: z.nullable(z.string()),
  proposedAt: timeSchema,
  proposedBy: namedSchema,
  closedAt: z.nullable(timeSchema),
  closedBy: z.nullable(namedSchema),
  /** Why it was declined. */
  answer: z.nullable(z.string()),
});

/** `GET /v1/proposals/{id}`; `POST /v1/proposals`; `POST /v1/proposals/{id}/decline` */
export const proposalSchema = z.extend(proposalSummarySchema, {
  /** `null` once it is replaced. */
  mandate: z.nullable(jsonObjectSchema),
  agents: z.array(
    z.extend(namedSchema, {
      baseVersion: countSchema,
      /** While it is open: the agent's mandate has been signed again or revoked since this was proposed. */
      baseChanged: z.boolean(),
    }),
  ),
});

export const declineInputSchema = z.strictObject({ note: z.optional(noteSchema) });

export type ProposalInput = z.infer<typeof proposalInputSchema>;
export type ProposalState = z.infer<typeof proposalStateSchema>;
export type ProposalSummary = z.infer<typeof proposalSummarySchema>;
export type Proposal = z.infer<typeof proposalSchema>;
