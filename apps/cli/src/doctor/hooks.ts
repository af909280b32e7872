import type { SettingsFile } from "../clients/claude-code.ts";
import { type Table, valueAt } from "../clients/config-file.ts";
import { type Machine, shortPath } from "../clients/machine.ts";
import { type OurHook, readOurHook } from "../hook/installed.ts";
import { holdSecondsWithin } from "../hook/timing.ts";
import { listOf } from "../shared/words.ts";
import { type Finding, gap, ok, warning } from "./findings.ts";
import { tryHook } from "./run-hook.ts";

const BUILT_IN_TOOLS = ["Bash", "Edit", "Write", "NotebookEdit", "Read", "Glob", "Grep", "WebFetch", "WebSearch"];

interface InstalledHook extends SettingsFile {
  matcher: unknown;
  handler: Table;
  hook: OurHook;
}

export interface HookCheck {
  findings: Finding[];
  isInstalled: boolean;
  covers(tool: string): boolean;
}

function itemsAt(value: unknown, path: string[]): unknown[] {
  const items = valueAt(value, path);
  return Array.isArray(items) ? items : [];
}

function installedHooks(files: SettingsFile[]): InstalledHook[] {
  return files.flatMap((file) =>
    itemsAt(file.settings, ["hooks", "PreToolUse"]).flatMap((group) =>
      itemsAt(group, ["hooks"]).flatMap((handler) => {
        const hook = readOurHook(handler);
        return hook ? [{ ...file, matcher: valueAt(group, ["matcher"]), handler: handler as Table, hook }] : [];
      }),
    ),
  );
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

function switchedOff({ scope }: InstalledHook, files: SettingsFile[], env: NodeJS.ProcessEnv): Finding | undefined {
  const off = (setting: string, mend: string, file?: string): Finding =>
    gap("hooks_disabled", `${setting} switches the hook off.`, mend, file);
  if (/^(1|true)$/i.test(env.CLAUDE_CODE_SIMPLE ?? "")) return off("CLAUDE_CODE_SIMPLE", "Unset it.");
  const all = files.find(({ settings }) => settings.disableAllHooks !== undefined);
  if (all?.settings.disableAllHooks === true && (scope !== "managed" || all.scope === "managed")) {
    return off("disableAllHooks", "Remove that setting.", all.file);
  }
  const managedOnly = files.find((file) => file.scope === "managed" && file.settings.allowManagedHooksOnly === true);
  if (!managedOnly || scope === "managed") return undefined;
  return off("allowManagedHooksOnly", "Ask the administrator to add the hook there.", managedOnly.file);
}

function checkOne(
  { handler, hook, scope, file }: InstalledHook,
  machine: Machine,
  env: NodeJS.ProcessEnv,
  ownProgram: string,
): Finding[] {
  const again =
    scope === "managed"
      ? "Ask the administrator to mend it."
      : `sayso hook install${scope === "user" ? "" : ` --scope ${scope}`}`;
  const fault = (code: string, message: string): Finding[] => [gap(code, message, again, file)];
  const trial = tryHook(handler, hook, scope, machine, ownProgram);
  if (trial.result === "missing") return fault("hook_broken", `The hook cannot start: ${trial.how} is missing.`);
  if (trial.result === "foreign")
    return fault("hook_broken", `The hook names ${trial.how}, which is not Sayso. It was not run.`);
  if (trial.result === "broken") return fault("hook_broken", `The hook ${trial.how}.`);
  if (!hook.failsClosed)
    return fault("hook_fails_open", "If the hook crashes or times out, Claude Code runs the tool.");
  const hold = holdSecondsWithin(hook.assumedTimeoutSeconds, Number(env.SAYSO_HOLD_MAX_S) || undefined);
  if (hold >= hook.timeoutSeconds) {
    return fault(
      "hold_too_long",
      `The hook holds a call for ${hold} s, and Claude Code gives up after ${hook.timeoutSeconds} s.`,
    );
  }
  return [
    trial.result === "blocks"
      ? ok("hook", `The hook in ${shortPath(machine, file)} runs, and blocks a call that it cannot get judged.`)
      : warning(
          "hook_untried",
          "The hook was not run, since a project's file names another installation of Sayso.",
          undefined,
          file,
        ),
    ...(hook.keepPrompts
      ? [
          warning(
            "keeps_prompts",
            "With --keep-prompts, `claude -p` refuses an allowed call unless its own rules allow it too.",
            undefined,
            file,
          ),
        ]
      : []),
  ];
}

/** `ownProgram` is the `sayso` that is running. */
export function checkHooks(
  files: SettingsFile[],
  machine: Machine,
  env: NodeJS.ProcessEnv,
  ownProgram: string,
): HookCheck {
  const checked = installedHooks(files).map((installed) => {
    const off = switchedOff(installed, files, env);
    return { installed, findings: off ? [off] : checkOne(installed, machine, env, ownProgram) };
  });
  const sound = checked.filter(({ findings }) => findings.every(({ level }) => level !== "gap"));
  const covers = (tool: string): boolean => sound.some(({ installed }) => matches(installed, tool));
  const findings = checked.flatMap((check) => check.findings);
  const open = BUILT_IN_TOOLS.filter((tool) => !covers(tool));
  if (checked.length === 0) {
    findings.push(gap("hook_missing", "Bash, Edit and the other built-in tools have no hook.", "sayso hook install"));
    const all = files.find(({ settings }) => settings.disableAllHooks !== undefined);
    if (all?.settings.disableAllHooks === true) {
      findings.push(
        gap("hooks_disabled", "disableAllHooks would switch the hook off.", "Remove that setting.", all.file),
      );
    }
  } else if (sound.length > 0 && open.length > 0) {
    findings.push(gap("hook_partial", `The hook's matcher leaves out ${listOf(open)}.`, "sayso hook install"));
  }
  return { findings, isInstalled: checked.length > 0, covers };
}
