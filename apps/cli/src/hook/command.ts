import { parseArgs } from "node:util";
import { refusalFor } from "@sayso/client";
import { SaysoError } from "@sayso/protocol";
import { denial, formatAnswer } from "./answers.ts";
import { parseEvent, readStdin } from "./event.ts";
import { type HookOptions, judge, reportOutcome } from "./judge.ts";
import { deadlineSeconds, readTimeout } from "./timing.ts";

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

/** Claude Code lets the tool run on any other exit code. */
const BLOCK = 2;

function block(error: unknown): void {
  const text = refusalFor(error).message;
  process.exitCode = BLOCK;
  process.stderr.write(`${text}\n`);
  process.stdout.write(formatAnswer(denial(text)), () => process.exit(BLOCK));
}

async function handleEvent(options: HookOptions): Promise<void> {
  const event = parseEvent(await readStdin());
  if (event.name === "PreToolUse") {
    const answer = await judge(event, options);
    if (answer) process.stdout.write(formatAnswer(answer));
  } else if (event.name === "PostToolUse" || event.name === "PostToolUseFailure") {
    // The tool has run, so there is nothing left to block.
    await reportOutcome(event).catch(() => {});
  } else {
    throw new SaysoError("invalid_call", "The hook handles PreToolUse, PostToolUse and PostToolUseFailure only.");
  }
}

export async function run(args: string[]): Promise<number> {
  const [verb, ...rest] = args;
  if (verb === "install" || verb === "uninstall") return (await import("./install.ts"))[verb](rest);

  const { values } = parseArgs({ args, options: { timeout: { type: "string" }, "keep-prompts": { type: "boolean" } } });
  const timeout = readTimeout(values.timeout);
  process.once("uncaughtException", block);
  const deadline = setTimeout(
    () => block(new SaysoError("service_silent", "No decision came before the hook's deadline.")),
    deadlineSeconds(timeout) * 1000,
  );
  try {
    await handleEvent({ timeout, keepPrompts: values["keep-prompts"] ?? false });
    return 0;
  } catch (error) {
    block(error);
    return BLOCK;
  } finally {
    clearTimeout(deadline);
  }
}
