import { resolve } from "node:path";
import type { Options } from "@anthropic-ai/claude-agent-sdk";
import { SaysoError } from "@sayso/protocol";
import { parse } from "jsonc-parser";
import { claudeCodeSettings, type SettingsFile } from "../clients/claude-code.ts";
import { readConfig, type Table } from "../clients/config-file.ts";
import type { Machine } from "../clients/machine.ts";
import { byVariables } from "../hook-setup/claude-code/switches.ts";

/** The SDK takes settings as an object, as JSON text, or as a file's name. */
function givenSettings(given: Options["settings"] | null, { cwd }: Machine): SettingsFile[] {
  if (!given) return [];
  let settings = given as Table | undefined;
  if (typeof given === "string") settings = /^\s*\{/.test(given) ? parse(given) : readConfig(resolve(cwd, given), []);
  return [{ file: "The settings option", scope: "local", settings: settings ?? {} }];
}

/** In its bare mode Claude Code calls none of the SDK's hooks, and runs its tools all the same. */
export function requireHooksOn({ extraArgs = {}, settings }: Options, machine: Machine): void {
  if ("bare" in extraArgs) throw new SaysoError("hooks_disabled", "--bare switches hooks off.");
  const given = [settings, extraArgs.settings].flatMap((each) => givenSettings(each, machine));
  const [off] = byVariables(machine, [...given, ...claudeCodeSettings(machine).files], "sdk");
  if (off) throw new SaysoError("hooks_disabled", `${off.file ? `${off.file}: ` : ""}${off.message} ${off.mend}`);
}
