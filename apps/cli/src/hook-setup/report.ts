// What doctor and `sayso hook install` say in the same way of each client but Claude Code.
import { SaysoError } from "@sayso/protocol";
import type { Client } from "../clients/client.ts";
import type { Unreadable } from "../clients/config-file.ts";
import { type Machine, shortPath } from "../clients/machine.ts";
import { type Finding, gap, isGap } from "../shared/findings.ts";
import type { HookReport, InstallScope } from "./adapter.ts";
import { type HookTrial, passedTrial } from "./try-hook.ts";

export interface HookFile {
  scope: InstallScope;
  file: string;
}

export function placeFor({ name }: Client, machine: Machine, files: HookFile[], scope: InstallScope): HookFile {
  if (machine.platform === "win32")
    throw new SaysoError("usage", `Sayso's hook for ${name} needs Linux, macOS or WSL.`);
  const place = files.find((known) => known.scope === scope);
  if (!place) throw new SaysoError("usage", `For ${name}, --scope is user or project.`);
  return place;
}

export function installCommand({ id }: Client, scope: InstallScope = "user"): string {
  return `sayso hook install --client ${id}${scope === "user" ? "" : ` --scope ${scope}`}`;
}

export function switchedOff(name: string, mend: string, file?: string): Finding {
  return gap("hooks_disabled", `${name} switches the hook off.`, mend, file);
}

export function trialFindings(
  trial: HookTrial,
  client: Client,
  machine: Machine,
  { scope, file }: HookFile,
): Finding[] {
  if (trial.result !== "broken") return [passedTrial(trial.result, shortPath(machine, file), file)];
  return [gap("hook_broken", `The hook ${trial.how}.`, installCommand(client, scope), file)];
}

/** `checks` has the findings for each file that holds the hook. */
export function reportOf(
  client: Client,
  checks: Finding[][],
  holes: Finding[],
  unreadable: Unreadable[] = [],
): HookReport {
  const isInstalled = checks.length > 0;
  const isSound = checks.some((findings) => !findings.some(isGap));
  const twice = gap(
    "hook_twice",
    "The hook is installed for the user and for the project, so each call is judged twice.",
    `sayso hook uninstall --client ${client.id} --scope project`,
  );
  return {
    findings: isInstalled ? [...checks.flat(), ...(checks.length > 1 ? [twice] : []), ...holes] : [],
    isInstalled,
    settings: [],
    unreadable,
    covers: () => isSound,
    conflicts: () => [],
  };
}
