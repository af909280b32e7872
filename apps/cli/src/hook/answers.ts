import type { Ruling } from "@sayso/client";
import { canonicalJson, type JsonObject } from "@sayso/protocol";
import { editedInput, type ToolUse } from "./tool-use.ts";

/** There is no `ask`: in some modes it lets the tool run. */
export interface HookAnswer {
  permissionDecision: "allow" | "deny";
  permissionDecisionReason: string;
  updatedInput?: JsonObject;
  additionalContext?: string;
}

export function denial(reason: string): HookAnswer {
  return { permissionDecision: "deny", permissionDecisionReason: reason };
}

/** `undefined` leaves the call to Claude Code's own prompts. */
export function answerFor(ruling: Ruling, use: ToolUse, keepPrompts: boolean): HookAnswer | undefined {
  if (!ruling.run) return denial(ruling.message);
  if (ruling.by === "mandate") {
    if (keepPrompts) return undefined;
    return { permissionDecision: "allow", permissionDecisionReason: "Sayso: allowed by the mandate." };
  }
  if (!ruling.edited) return { permissionDecision: "allow", permissionDecisionReason: "Sayso: approved by the owner." };
  return {
    permissionDecision: "allow",
    permissionDecisionReason: "Sayso: edited and approved by the owner.",
    updatedInput: editedInput(use, ruling.arguments),
    additionalContext: `The owner edited this call before approving it. It ran with these arguments in place of yours: ${canonicalJson(ruling.arguments)}`,
  };
}

export function formatAnswer(answer: HookAnswer): string {
  return `${canonicalJson({ hookSpecificOutput: { hookEventName: "PreToolUse", ...answer } })}\n`;
}
