import { join, resolve, sep } from "node:path";
import { stateFolder } from "@sayso/client";
import { requireCached } from "./code-cache.ts";

export const usage = `Usage: sayso hook install [--scope user|project|local] [--keep-prompts] [--timeout SECONDS]
       sayso hook uninstall [--scope user|project|local]
       sayso hook [--keep-prompts] [--timeout SECONDS] < EVENT.json

Puts Claude Code's built-in and MCP tools under the agent's mandate. Claude Code runs the last form for each call.

  --scope        user: every project (default). project: .claude/settings.json. local: .claude/settings.local.json
  --keep-prompts Leave calls that the mandate allows to Claude Code's own prompts
  --timeout      How long Claude Code waits for the hook (600). The hook always answers sooner.
  --dry-run      Show the change and write nothing
  -y, --yes      Do not ask first. Without a terminal, nothing is asked.

The key and address come from SAYSO_KEY and SAYSO_URL, or from \`sayso connect\`.
SAYSO_HOLD_MAX_S (300) is how long a held call waits for a person.`;

/** Mandates let an agent write in its project, and cannot know that the state folder was moved there. */
function isMovedIntoProject(folder: string): boolean {
  const { XDG_STATE_HOME, CLAUDE_PROJECT_DIR } = process.env;
  return Boolean(XDG_STATE_HOME) && folder.startsWith(join(resolve(CLAUDE_PROJECT_DIR || "."), sep));
}

/** The two halves are bundles of their own (scripts/bundle.js), since one of them runs before every tool call. */
export function run(args: string[]): Promise<number> {
  const bundle = (name: string): string => join(__dirname, "commands", "hook", `${name}.cjs`);
  const [verb, ...rest] = args;
  if (verb === "install" || verb === "uninstall") {
    return (require(bundle("install")) as typeof import("./install.ts"))[verb](rest);
  }
  const cache = join(stateFolder(), "code");
  const loaded = requireCached(bundle("handle"), isMovedIntoProject(cache) ? undefined : cache);
  return (loaded as typeof import("./handle.ts")).handle(args);
}
