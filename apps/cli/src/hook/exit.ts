import { refusalFor } from "@sayso/client";

/** What the hook's process prints, and how it ends. */
export interface HookExit {
  code: number;
  stdout: string;
  stderr: string;
}

/** No decision: the client does what it would do without Sayso. */
export const SILENCE: HookExit = { code: 0, stdout: "", stderr: "" };

/** For when something failed, and the client may be any. */
export function refusalForAnyClient(error: unknown): HookExit {
  return denialForAnyClient(refusalFor(error).message);
}

/** Each client obeys a different part of it. */
export function denialForAnyClient(reason: string): HookExit {
  const claudeCode = { permissionDecision: "deny", permissionDecisionReason: reason };
  const answer = {
    hookSpecificOutput: { hookEventName: "PreToolUse", ...claudeCode },
    // Gemini CLI lets JSON overrule the exit code, and runs the tool unless `decision` is there.
    decision: "deny",
    reason,
    // Cursor.
    permission: "deny",
    user_message: reason,
    agent_message: reason,
    // Copilot CLI.
    ...claudeCode,
  };
  // Codex needs both the code and the text.
  return { code: 2, stdout: `${JSON.stringify(answer)}\n`, stderr: `${reason}\n` };
}
