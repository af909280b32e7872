import { homedir } from "node:os";
import { type Gate, refusalFor } from "@sayso/client";
import { canonicalJson, isJsonObject, type Json, type JsonObject, SaysoError } from "@sayso/protocol";
import { allowanceFor } from "../hook/allowance.ts";
import { callOf, type ToolUse } from "../hook/tool-use.ts";
import { runOfThisProcess } from "../shared/run-name.ts";

export const APPROVE_TOOL = {
  name: "approve",
  description: "Decides a permission prompt by the owner's Sayso mandate. Claude Code calls it; it runs nothing.",
  inputSchema: {
    type: "object",
    properties: { tool_name: { type: "string" }, input: { type: "object" }, tool_use_id: { type: "string" } },
    required: ["tool_name", "input"],
  },
};

/** Throws while the settings are unusable, so that each prompt is denied with the cause. */
export type Connection = () => { gate: Gate; holdSeconds: number };

function toolUseIn(args: Json | undefined): ToolUse {
  if (!isJsonObject(args) || typeof args.tool_name !== "string" || !isJsonObject(args.input)) {
    throw new SaysoError("invalid_call", "A prompt needs tool_name as text and input as a JSON object.");
  }
  const cwd = process.cwd();
  return {
    name: args.tool_name,
    input: args.input,
    cwd,
    project: process.env.CLAUDE_PROJECT_DIR || cwd,
    home: homedir(),
  };
}

/** Claude Code takes exactly one text block, and fails on `structuredContent`. */
function resultOf(verdict: JsonObject): JsonObject {
  return { content: [{ type: "text", text: canonicalJson(verdict) }] };
}

export async function approve(connect: Connection, args: Json | undefined, signal: AbortSignal): Promise<JsonObject> {
  try {
    const use = toolUseIn(args);
    const { gate, holdSeconds } = connect();
    const ruling = await gate.ask({ ...callOf(use), run: runOfThisProcess() }, { holdSeconds, signal });
    if (!ruling.run) return resultOf({ behavior: "deny", message: ruling.message });
    const { input = use.input } = await allowanceFor(ruling, use, process.env);
    // Older releases deny unless the input is echoed.
    return resultOf({ behavior: "allow", updatedInput: input });
  } catch (error) {
    return resultOf({ behavior: "deny", message: refusalFor(error).message });
  }
}
