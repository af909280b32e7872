import { realpathSync } from "node:fs";
import { basename } from "node:path";
import { parseArgs } from "node:util";
import { readSettings } from "@sayso/client";
import { SaysoError, visibleText } from "@sayso/protocol";
import { readText } from "../clients/config-file.ts";
import { applyChanges, EDIT_FLAGS, type FileChange } from "../clients/edit-file.ts";
import { findClient } from "../clients/flags.ts";
import { type Machine, shortPath, thisMachine } from "../clients/machine.ts";
import { type HookAdapter, INSTALL_SCOPES, type InstallScope } from "../hook-setup/adapter.ts";
import { HOOK_ADAPTERS } from "../hook-setup/all.ts";
import { listOf } from "../shared/words.ts";
import { readTimeout } from "./timing.ts";

const FLAGS = {
  ...EDIT_FLAGS,
  client: { type: "string", default: "claude-code" },
  scope: { type: "string", short: "s", default: "user" },
} as const;

interface Target {
  adapter: HookAdapter;
  machine: Machine;
  scope: InstallScope;
  file: string;
}

function targetOf(flags: { client: string; scope: string }): Target {
  const client = findClient(flags.client);
  const adapter = HOOK_ADAPTERS.find((known) => known.client === client);
  if (!adapter) {
    const known = listOf(HOOK_ADAPTERS.map((other) => other.client.id));
    throw new SaysoError("usage", `Sayso has a hook for ${known} only. For ${client.name}, use \`sayso wrap\`.`);
  }
  const scope = INSTALL_SCOPES.find((known) => known === flags.scope.toLowerCase());
  if (!scope) throw new SaysoError("usage", "--scope is user, project or local.");
  const machine = thisMachine();
  return { adapter, machine, scope, file: adapter.fileFor(machine, scope) };
}

/** Full paths, since cron and desktop launchers have a PATH of their own, and a project can put programs on it. */
function thisProgram(): string[] {
  const paths = [process.execPath, realpathSync(process.argv[1] ?? "")];
  return process.platform === "win32" ? paths.map((path) => path.replaceAll("\\", "/")) : paths;
}

const named = (machine: Machine, file: string): string => visibleText(shortPath(machine, file));

function otherInstalls({ adapter, machine, file }: Target): string[] {
  return adapter
    .installedIn(machine)
    .filter((other) => other.file !== file)
    .map((other) => `${named(machine, other.file)} (${other.scope} scope)`);
}

function warnings(target: Target): string[] {
  const found = otherInstalls(target).map(
    (other) => `The hook is also in ${other}. Unless the two commands are the same, each call is judged twice.`,
  );
  try {
    readSettings();
  } catch {
    found.push("No usable agent key is set here. Run `sayso connect`: without a key, the hook denies every call.");
  }
  return found;
}

async function changesFor(
  { adapter, machine, file }: Target,
  before: string | undefined,
  after: string,
): Promise<FileChange[]> {
  const isRemoval = basename(file).startsWith("sayso.") && /^[\s{}]*$/.test(after);
  const plugin = `${isRemoval ? "-" : "+"} A plugin that asks Sayso before each tool call`;
  const change = { file, before, after, isRemoval, lines: file.endsWith(".js") ? [plugin] : undefined };
  return [...(after === before ? [] : [change]), ...((await adapter.alsoChanges?.(machine, change)) ?? [])];
}

export async function install(args: string[]): Promise<number> {
  const { values } = parseArgs({
    args,
    options: { ...FLAGS, timeout: { type: "string" }, "keep-prompts": { type: "boolean", default: false } },
  });
  const options = { timeout: readTimeout(values.timeout), keepPrompts: values["keep-prompts"] };
  const target = targetOf(values);
  const { adapter, machine, scope, file } = target;
  const before = readText(file);
  const after = adapter.add(file, before ?? "", thisProgram(), options);
  const obstacles = await adapter.obstacles(machine, scope, after);
  const fatal = obstacles.filter((finding) => finding.code === "settings_not_loaded" && finding.file === file);
  if (fatal.length > 0) {
    const causes = fatal.map(({ message }) => visibleText(message)).join("\n");
    throw new SaysoError("settings_not_loaded", `${causes}\nNothing was written. Mend the file, and run this again.`);
  }
  const changes = await changesFor(target, before, after);
  if (changes.length === 0) console.log(`The hook is already installed in ${named(machine, file)}.`);
  else if (await applyChanges(changes, machine, values)) {
    console.log(`Start ${adapter.client.name} again, then run \`sayso doctor\` to see what is covered.`);
  } else return 0;
  for (const { message, mend, file } of obstacles) {
    const where = file && !message.includes(shortPath(machine, file)) ? ` See ${shortPath(machine, file)}.` : "";
    console.log(visibleText(`Warning: ${message}${where}`));
    if (mend) console.log(visibleText(`  → ${mend}`));
  }
  for (const warning of warnings(target)) console.log(`Warning: ${warning}`);
  return 0;
}

export async function uninstall(args: string[]): Promise<number> {
  const { values } = parseArgs({ args, options: FLAGS });
  const target = targetOf(values);
  const { adapter, machine, file } = target;
  const before = readText(file) ?? "";
  const after = adapter.remove(file, before);
  if (after === before) console.log(`The hook is not installed in ${named(machine, file)}.`);
  else await applyChanges(await changesFor(target, before, after), machine, values);
  for (const other of otherInstalls(target)) console.log(`It is still installed in ${other}.`);
  return 0;
}
