import type { Table } from "../../clients/config-file.ts";
import { shellLine } from "../../shared/words.ts";
import type { HookOptions } from "../adapter.ts";
import { hookFlags } from "../command-line.ts";

export const HOOK_EVENTS = ["PreToolUse", "PermissionRequest", "PostToolUse", "PostToolUseFailure"] as const;
export type HookEventName = (typeof HOOK_EVENTS)[number];

/** What goes into `hooks.EVENT[].hooks` of Claude Code's settings. `program` is the words that start Sayso. */
export function handlerFor(event: HookEventName, program: string[], options: HookOptions): Table {
  const { timeout } = options;
  const command = shellLine([...program, "hook", ...hookFlags(options)]);
  // Releases that do not know `onFailure` block on exit code 2 alone.
  if (event === "PreToolUse")
    return {
      type: "command",
      command: `${command} || exit 2`,
      timeout,
      onFailure: "block",
      statusMessage: "Asking Sayso",
    };
  // If this one fails, Claude Code's own question stands, which lets nothing run.
  if (event === "PermissionRequest") return { type: "command", command, timeout };
  return { type: "command", command: options.gate ? command : shellLine([...program, "hook"]), async: true };
}
