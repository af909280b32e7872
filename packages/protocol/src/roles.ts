import * as z from "zod/mini";
import { idSchema } from "./fields.ts";

export const roleSchema = z.enum(["admin", "approver", "auditor"]);

/** What a person may do. `agentIds` matters only for an approver. */
export const grantSchema = z.strictObject({ role: roleSchema, agentIds: z.array(idSchema) });

export type Role = z.infer<typeof roleSchema>;
export type Grant = z.infer<typeof grantSchema>;

/** Whether a person may approve, deny and freeze for this agent. */
export function decidesFor({ role, agentIds }: Grant, agentId: string): boolean {
  return role === "admin" || (role === "approver" && agentIds.includes(agentId));
}
