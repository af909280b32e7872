import { join } from "node:path";
import { runHook } from "./program/main.ts";

export const usage = `Usage: sayso hook install [--client NAME] [--scope user|project|local] [--keep-prompts] [--timeout SECONDS]
       sayso hook uninstall [--client NAME] [--scope user|project|local]
       sayso hook [--client NAME] [--keep-prompts] [--timeout SECONDS] < EVENT.json

Puts a coding agent's built-in and MCP tools under its mandate. The coding agent runs the last form for each call.

  --client       claude-code (default), codex, gemini, copilot, opencode or cursor
  --scope        user: every project (default). project: this one. local: Claude Code's .claude/settings.local.json
  --keep-prompts Leave calls that the mandate allows to the client's own prompts
  --timeout      The longest that a call waits for the hook's answer (600)
  --dry-run      Show the change and write nothing
  -y, --yes      Do not ask first. Without a terminal, nothing is asked.

The key and address come from SAYSO_KEY and SAYSO_URL, or from \`sayso connect\`.
SAYSO_HOLD_MAX_S (300) is how long a held call waits for a person.
SAYSO_RESIDENT_GATE=0 makes each hook ask the service itself, and leave no process behind.`;

export function run(args: string[]): Promise<number> {
  const [verb, ...rest] = args;
  if (verb !== "install" && verb !== "uninstall") return runHook(args);
  // A bundle of its own (scripts/bundle.js), since this file is read before every tool call.
  const installer = require(join(__dirname, "commands", "hook", "install.cjs")) as typeof import("./install.ts");
  return installer[verb](rest);
}
