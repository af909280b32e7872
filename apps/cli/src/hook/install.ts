import { realpathSync } from "node:fs";
import { parseArgs } from "node:util";
import { readSettings } from "@sayso/client";
import { SaysoError, visibleText } from "@sayso/protocol";
import { claudeCodeSettings, claudeCodeSettingsFile } from "../clients/claude-code.ts";
import { readText } from "../clients/config-file.ts";
import { applyChanges, EDIT_FLAGS } from "../clients/edit-file.ts";
import { type Machine, shortPath, thisMachine } from "../clients/machine.ts";
import { handlerFor } from "./installed.ts";
import { addHook, hasOurHook, removeHook } from "./settings-edit.ts";
import { readTimeout } from "./timing.ts";

const FLAGS = { ...EDIT_FLAGS, scope: { type: "string", short: "s", default: "user" } } as const;

function settingsFileFor(machine: Machine, written: string): string {
  const scope = written.toLowerCase();
  if (scope === "user" || scope === "project" || scope === "local") return claudeCodeSettingsFile(machine, scope);
  throw new SaysoError("usage", "--scope is user, project or local.");
}

/** Full paths, since cron and desktop launchers have a PATH of their own, and a project can put programs on it. */
function thisProgram(): string[] {
  const paths = [process.execPath, realpathSync(process.argv[1] ?? "")];
  return process.platform === "win32" ? paths.map((path) => path.replaceAll("\\", "/")) : paths;
}

const named = (machine: Machine, file: string): string => visibleText(shortPath(machine, file));

function otherInstalls(machine: Machine, file: string): string[] {
  return claudeCodeSettings(machine)
    .files.filter((other) => other.file !== file && hasOurHook(other.settings))
    .map((other) => `${named(machine, other.file)} (${other.scope} scope)`);
}

function warnings(machine: Machine, file: string): string[] {
  const found = otherInstalls(machine, file).map(
    (other) => `The hook is also in ${other}. Unless the two commands are the same, each call is judged twice.`,
  );
  const decisive = claudeCodeSettings(machine).files.find(({ settings }) => "disableAllHooks" in settings);
  if (decisive?.settings.disableAllHooks === true) {
    found.push(`${named(machine, decisive.file)} sets disableAllHooks, so Claude Code will not run the hook.`);
  }
  try {
    readSettings();
  } catch {
    found.push("No usable agent key is set here. Run `sayso connect`: without a key, the hook denies every call.");
  }
  return found;
}

export async function install(args: string[]): Promise<number> {
  const { values } = parseArgs({
    args,
    options: { ...FLAGS, timeout: { type: "string" }, "keep-prompts": { type: "boolean", default: false } },
  });
  const options = { timeout: readTimeout(values.timeout), keepPrompts: values["keep-prompts"] };
  const machine = thisMachine();
  const file = settingsFileFor(machine, values.scope);
  const before = readText(file);
  const after = addHook(file, before ?? "", (event) => handlerFor(event, thisProgram(), options));
  if (after === before) console.log(`The hook is already installed in ${named(machine, file)}.`);
  else if (await applyChanges([{ file, before, after }], machine, values)) {
    console.log("Start Claude Code again, then run `sayso doctor` to see what is covered.");
  } else return 0;
  for (const warning of warnings(machine, file)) console.log(`Warning: ${warning}`);
  return 0;
}

export async function uninstall(args: string[]): Promise<number> {
  const { values } = parseArgs({ args, options: FLAGS });
  const machine = thisMachine();
  const file = settingsFileFor(machine, values.scope);
  const before = readText(file) ?? "";
  const after = removeHook(file, before);
  if (after === before) console.log(`The hook is not installed in ${named(machine, file)}.`);
  else await applyChanges([{ file, before, after }], machine, values);
  for (const other of otherInstalls(machine, file)) console.log(`It is still installed in ${other}.`);
  return 0;
}
