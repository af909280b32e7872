import * as z from "zod/mini";
import { idSchema } from "../fields.ts";
import { LIMITS } from "../limits.ts";

export const labelSchema = z.string().check(z.trim(), z.minLength(1), z.maxLength(80));
/** What agents are grouped by. It grants nothing. */
export const agentLabelSchema = z
  .string()
  .check(
    z.trim(),
    z.normalize(),
    z.toLowerCase(),
    z.regex(
      /^[\p{L}\p{N}][\p{L}\p{M}\p{N}._:=-]{0,39}$/u,
      "must be one word of up to 40 characters, such as ci or team:payments",
    ),
  );
export const agentIdsSchema = z.array(idSchema).check(
  z.minLength(1),
  z.maxLength(LIMITS.agentsPerStatement),
  z.refine((ids) => new Set(ids).size === ids.length, "must name each agent once"),
);
export const namedSchema = z.object({ id: idSchema, name: z.string() });
export const idParamsSchema = z.object({ id: z.string() });

export const pageQueryShape = {
  /** The `next` of the page before. */
  cursor: z.optional(z.coerce.number().check(z.int(), z.gte(0))),
  limit: z.optional(z.coerce.number().check(z.int(), z.gte(1), z.lte(200))),
};

export interface Page<Item> {
  items: Item[];
  next: string | null;
}

export function pageOf<Item>(item: z.ZodMiniType<Item>): z.ZodMiniType<Page<Item>> {
  return z.object({ items: z.array(item), next: z.nullable(z.string()) });
}

/** A frame of `GET /v1/events`, the WebSocket that tells a signed-in page what to fetch again. */
export const liveFrameSchema = z.discriminatedUnion("type", [
  z.object({ type: z.literal("changed"), topics: z.array(z.enum(["requests", "agents", "people", "log"])) }),
  z.object({ type: z.literal("heartbeat") }),
]);

export type Named = z.infer<typeof namedSchema>;
export type LiveFrame = z.infer<typeof liveFrameSchema>;
export type Topic = Extract<LiveFrame, { type: "changed" }>["topics"][number];
