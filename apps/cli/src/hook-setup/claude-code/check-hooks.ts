import type { SettingsFile } from "../../clients/claude-code.ts";
import { valueAt } from "../../clients/config-file.ts";
import { variablesOfAll } from "../../clients/entry.ts";
import { type Machine, shortPath } from "../../clients/machine.ts";
import { isFromProject } from "../../clients/servers.ts";
import { DEFAULT_TIMEOUT_SECONDS, holdSecondsWithin } from "../../hook/timing.ts";
import { type Finding, gap, isGap, warning } from "../../shared/findings.ts";
import { listOf } from "../../shared/words.ts";
import { type OurHandler, ourHandlers } from "../hook-groups.ts";
import { locateHook, passedTrial, tryHook } from "../try-hook.ts";
import type { HookEventName } from "./handlers.ts";
import { findHookShell } from "./programs.ts";
import { switchesOff } from "./switches.ts";

const BUILT_IN_TOOLS = ["Bash", "Edit", "Write", "NotebookEdit", "Read", "Glob", "Grep", "WebFetch", "WebSearch"];

type InstalledHook = SettingsFile & OurHandler;

interface Installation {
  /** The settings files that Claude Code loads, and those that it does not. */
  files: SettingsFile[];
  dropped: SettingsFile[];
  machine: Machine;
  /** The `sayso` that is running. */
  ownProgram: string;
}

export interface HookCheck {
  findings: Finding[];
  isInstalled: boolean;
  covers(tool: string): boolean;
}

function installedHooks(files: SettingsFile[], event: HookEventName): InstalledHook[] {
  return files.flatMap((file) => ourHandlers(file.settings, event).map((ours) => ({ ...file, ...ours })));
}

function matches({ matcher = "", handler }: InstalledHook, tool: string): boolean {
  if (typeof matcher !== "string" || handler.if) return false;
  if (matcher === "" || matcher === "*") return true;
  if (/^[\w|, -]+$/.test(matcher)) return matcher.split(/\s*[|,]\s*/).includes(tool);
  try {
    return new RegExp(matcher).test(tool);
  } catch {
    return false;
  }
}

/** The command that writes this hook afresh, with the options that it has. */
function reinstall({ scope, command: { timeout, keepPrompts } }: InstalledHook): string {
  if (scope === "managed") return "Ask the administrator to mend it.";
  const flags = [
    scope !== "user" && `--scope ${scope}`,
    timeout !== DEFAULT_TIMEOUT_SECONDS && `--timeout ${timeout}`,
    keepPrompts && "--keep-prompts",
  ];
  return ["sayso hook install", ...flags.filter(Boolean)].join(" ");
}

function checkGatingHook(installed: InstalledHook, { files, machine, ownProgram }: Installation): Finding[] {
  const { handler, command, scope, file } = installed;
  const fault = (code: string, message: string): Finding[] => [gap(code, message, reinstall(installed), file)];
  const ownVariables = variablesOfAll(files.filter(({ scope }) => !isFromProject(scope)));
  const asUser = { ...machine, env: { ...machine.env, ...ownVariables } };
  const shell = findHookShell(asUser);
  if (!shell) {
    const mend = "Install Git for Windows, or set CLAUDE_CODE_GIT_BASH_PATH to its bash.exe.";
    return [gap("git_bash_missing", "The hook needs Git Bash, and Claude Code will find none.", mend)];
  }
  const prefix = asUser.env.CLAUDE_CODE_SHELL_PREFIX?.trim();
  const trial = tryHook(installed, scope, { machine: asUser, shell, prefix, ownProgram });
  if (trial.result === "broken") return fault("hook_broken", `The hook ${trial.how}.`);
  if (handler.onFailure !== "block" || handler.async || handler.asyncRewake || !command.keepsFailures)
    return fault("hook_fails_open", "If the hook crashes or times out, Claude Code runs the tool.");
  const wantedHold = variablesOfAll(files).SAYSO_HOLD_MAX_S ?? machine.env.SAYSO_HOLD_MAX_S;
  const hold = holdSecondsWithin(command.timeout, Number(wantedHold) || undefined);
  const patience = typeof handler.timeout === "number" ? handler.timeout : DEFAULT_TIMEOUT_SECONDS;
  if (hold >= patience)
    return fault("hold_too_long", `The hook holds a call for ${hold} s, and Claude Code gives up after ${patience} s.`);

  const prompts = "With --keep-prompts, `claude -p` refuses an allowed call unless its own rules allow it too.";
  return [
    passedTrial(trial.result, shortPath(machine, file), file),
    ...(command.keepPrompts ? [warning("keeps_prompts", prompts, undefined, file)] : []),
  ];
}

/** The first release did not install it. Without it nothing passes ungated, but an approval can be spent in vain. */
function checkPermissionHook(gating: InstalledHook, { files, machine }: Installation): Finding[] {
  const usable = installedHooks(files, "PermissionRequest").filter(
    (installed) => !installed.handler.async && "program" in locateHook(installed.command, machine),
  );
  if (BUILT_IN_TOOLS.every((tool) => usable.some((installed) => matches(installed, tool)))) return [];
  const isSandboxed = files
    .map(({ settings }) => valueAt(settings, ["sandbox", "enabled"]))
    .find((on) => on !== undefined);
  const message =
    "No working PermissionRequest hook covers the tools, so Claude Code refuses some approved calls, such as one that leaves its sandbox.";
  return [(isSandboxed ? gap : warning)("permission_hook_missing", message, reinstall(gating), gating.file)];
}

export function checkHooks(installation: Installation): HookCheck {
  const { files, dropped, machine } = installation;
  const checked = installedHooks(files, "PreToolUse").map((installed) => {
    const off = switchesOff(machine, files, installed.scope);
    return { installed, findings: off.length > 0 ? off : checkGatingHook(installed, installation) };
  });
  const sound = checked.filter(({ findings }) => !findings.some(isGap)).map(({ installed }) => installed);
  const covers = (tool: string): boolean => sound.some((installed) => matches(installed, tool));
  const findings = checked.flatMap((check) => check.findings);
  const open = BUILT_IN_TOOLS.filter((tool) => !covers(tool));
  const isInstalled = checked.length + installedHooks(dropped, "PreToolUse").length > 0;
  if (!isInstalled) {
    findings.push(
      gap("hook_missing", "Bash, Edit and the other built-in tools have no hook.", "sayso hook install"),
      ...switchesOff(machine, files, "user"),
    );
  } else if (sound[0] && open.length > 0) {
    findings.push(gap("hook_partial", `The hook's matcher leaves out ${listOf(open)}.`, reinstall(sound[0])));
  } else if (sound[0]) {
    findings.push(...checkPermissionHook(sound[0], installation));
  }
  return { findings, isInstalled, covers };
}
