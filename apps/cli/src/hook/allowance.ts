// From a permission to the input that the client is told to run.
import { boundLine, type Environment, editNotice, type Permission } from "@sayso/client";
import { toolOf } from "@sayso/mandate/tools";
import type { JsonObject } from "@sayso/protocol";
import type { Allowance } from "./event.ts";
import { callOf, editedInput, type ToolUse } from "./tool-use.ts";

/** The input with its pushes naming the approved commits. In the sandbox, git's stand-in does that instead. */
async function pinnedInput(permission: Permission, use: ToolUse, env: Environment): Promise<JsonObject | undefined> {
  const { context, bindings } = permission;
  const field = bindings && toolOf({ ...callOf(use), context })?.command;
  const line = field && use.input[field];
  if (!field || typeof line !== "string" || context?.sandbox) return undefined;
  const pinned = await boundLine(permission, line, env);
  return pinned === line ? undefined : { ...use.input, [field]: pinned };
}

export async function allowanceFor(permission: Permission, use: ToolUse, env: Environment): Promise<Allowance> {
  const edit = permission.edited ? editedInput(use, permission.arguments) : undefined;
  const how =
    permission.by === "mandate" ? "allowed by the mandate" : `${edit ? "edited and " : ""}approved by the owner`;
  return {
    reason: `Sayso: ${how}.`,
    input: (await pinnedInput(permission, { ...use, input: edit ?? use.input }, env)) ?? edit,
    notice: edit && editNotice(permission.arguments),
  };
}
