import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { effectsOf } from "@sayso/mandate/effects";
import { wildcard } from "@sayso/mandate/match";
import { BUILTIN_SERVER } from "@sayso/protocol";
import { claudeCodeFolder, claudeCodeSettings, claudeCodeUserFile } from "../../clients/claude-code.ts";
import { stringsIn, valueAt } from "../../clients/config-file.ts";
import { HOOK_EVENTS, handlerFor } from "../../hook-setup/claude-code/handlers.ts";
import { switchesOff } from "../../hook-setup/claude-code/switches.ts";
import type { Launch, RunAdapter } from "./agent.ts";
import { refuseUnprefixedHooks, writeShellPrefix } from "./claude-code-prefix.ts";
import { commandsIn, ELSEWHERE, HOOKS_OFF, refuseFlags, refuseGaps } from "./refusals.ts";

const REFUSED_FLAGS = new Map([
  ["--bare", HOOKS_OFF],
  ["--safe-mode", HOOKS_OFF],
  ["--settings", "would replace the settings that hold the hook. Put yours in .claude/settings.local.json."],
  ["--background", ELSEWHERE],
  ["--bg", ELSEWHERE],
  ["--cloud", ELSEWHERE],
  ["--desktop", ELSEWHERE],
  ["--environment", ELSEWHERE],
  ["--remote", ELSEWHERE],
  ["--tmux", ELSEWHERE],
]);
const FLAGS_WITHOUT_VALUE = /^(-p|-c|--(print|continue|verbose|ide|(allow-)?dangerously-skip-permissions))?$|^--$|=/;

/** The patterns of its `Bash(…)` deny rules, from its settings and from `--disallowedTools`. */
function deniedPatterns({ args, machine }: Launch): string[] {
  const flag = args.findIndex((arg) => /^--disallowed-?tools/i.test(arg));
  const next = args.findIndex((arg, at) => at > flag && arg.startsWith("-"));
  const rules = [
    ...claudeCodeSettings(machine).files.flatMap(({ settings }) =>
      stringsIn(valueAt(settings, ["permissions", "deny"])),
    ),
    ...(flag === -1 ? [] : args.slice(flag, next === -1 ? undefined : next)),
  ];
  return rules.flatMap((rule) => [...rule.matchAll(/\bBash\((.*?)\)(?=[\s,]|$)/g)].map(([, pattern = ""]) => pattern));
}

/** `git push:*` and `git push *` also match `git push` alone. */
function denyingPattern(line: string, launch: Launch): string | undefined {
  const patterns = deniedPatterns(launch);
  if (patterns.length === 0) return undefined;
  const commands = effectsOf({ server: BUILTIN_SERVER, tool: "Bash", arguments: { command: line } })
    .flatMap(({ via, words }) => [...via, words])
    .map((words) => words.map(({ text }) => text).join(" "));
  return patterns.find((pattern) => {
    const matches = wildcard(pattern.replace(/:\*$/, " *"));
    return [line, ...commands].some((command) => matches(command) || matches(`${command} `));
  });
}

/** It reads some files that no hook is told of: what a CLAUDE.md links to or imports, and whatever a search finds. */
async function readDenials({ hidden }: Launch): Promise<string[]> {
  const paths = ["/proc", ...((await hidden?.()) ?? [])];
  return paths.map((path) => `Read(/${path.replace(/[\\*[\]()\n]| $/g, "?")})`);
}

export const claudeCodeRun: RunAdapter = {
  id: "claude-code",
  programs: ["claude"],
  settings: (machine) => [claudeCodeFolder(machine), claudeCodeUserFile(machine)],

  async prepare(launch) {
    const { args, machine, program, gate, timeout, folder, contain } = launch;
    const { files } = claudeCodeSettings(machine);
    refuseFlags(args, REFUSED_FLAGS);
    refuseGaps(switchesOff(machine, files, "flag"));
    if (contain) refuseUnprefixedHooks(files);
    const handlers = HOOK_EVENTS.map(
      (event) => [event, handlerFor(event, program, { timeout, keepPrompts: false, gate })] as const,
    );
    const hooks = handlers.map(([event, handler]) => [event, [{ matcher: "*", hooks: [handler] }]]);
    const lines = {
      own: handlers.map(([, { command }]) => String(command)),
      contained: commandsIn(files.map(({ settings }) => settings)),
    };
    // Its file tools can write here, so the prefix lies elsewhere.
    const temporary = join(folder, "tmp");
    mkdirSync(temporary);
    const env = {
      CLAUDE_CODE_TMPDIR: temporary,
      ...(contain && { CLAUDE_CODE_SHELL_PREFIX: writeShellPrefix(launch, contain, lines) }),
    };
    // Its own sandbox would cut a command off from the run's.
    const contained = contain && { sandbox: { enabled: false }, permissions: { deny: await readDenials(launch) } };
    const settings = { hooks: Object.fromEntries(hooks), env, ...contained };
    return { args: ["--settings", JSON.stringify(settings), ...args], env, scratch: [temporary] };
  },

  taskIn: (args) => args.find((arg, at) => !arg.startsWith("-") && FLAGS_WITHOUT_VALUE.test(args[at - 1] ?? "")),
  keepsFolder: true,
  // It loads the skills of any folder that it reads in, unless git ignores that folder. A skill can start programs.
  gitSaysYes: (argv) => argv.at(-3) === "check-ignore" && argv.at(-2) === "--",

  ownRefusal(line, launch) {
    const pattern = denyingPattern(line, launch);
    return pattern && `Claude Code's own rule Bash(${pattern}) denies this command.`;
  },
};
