// Codex skips a hook, and says nothing, unless its `config.toml` trusts that hook's hash at that hook's position.
import { existsSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { isTable, readConfig, readText, type Table, valueAt } from "../../clients/config-file.ts";
import type { FileChange } from "../../clients/edit-file.ts";
import { findInstalled } from "../../clients/find-program.ts";
import type { Machine } from "../../clients/machine.ts";
import { editTomlEntries } from "../../clients/splice/toml.ts";
import { codex, codexFolder } from "../../clients/terminals.ts";
import { inlineToml, parseTomlConfig, tomlKey } from "../../clients/toml.ts";
import { type Finding, gap } from "../../shared/findings.ts";
import type { HookFileText } from "../command-hook.ts";
import { readHookCommand } from "../command-line.ts";
import { installCommand, switchedOff } from "../report.ts";
import { askCodex, type CodexHook, type CodexReading } from "./ask-client.ts";

const STATE = ["hooks", "state"];

export const trustFile = (machine: Machine): string => join(codexFolder(machine), "config.toml");
export const isOurs = ({ command }: CodexHook): boolean => readHookCommand({ command }) !== undefined;

export async function codexReading(machine: Machine, file: string, text: string): Promise<CodexReading | undefined> {
  const program = findInstalled("codex", machine.env.SAYSO_CODEX, machine);
  // Codex follows the links in CODEX_HOME, and in no other path.
  const named = machine.env.CODEX_HOME;
  const isInNamed = named && existsSync(named) && file === join(named, "hooks.json");
  const source = { file: isInNamed ? join(realpathSync(named), "hooks.json") : file, text: text || "{}" };
  return program ? askCodex(program, source, machine) : undefined;
}

function stateOf(config: Table | undefined, key: string): Table | undefined {
  const state = valueAt(config, [...STATE, key]);
  return isTable(state) ? state : undefined;
}

function tableFor(key: string, state: Table): string[] {
  const pairs = Object.entries(state).map(([name, value]) => `${tomlKey(name)} = ${inlineToml(value)}`);
  return [`[${STATE.join(".")}.${tomlKey(key)}]`, ...pairs];
}

/** Trusts Sayso's hooks and no other. Another that the change moves keeps the standing that it had. */
export async function trustChanges(machine: Machine, change: FileChange): Promise<FileChange[]> {
  const [old, now] = await Promise.all(
    [change.before, change.after].map((text = "") => codexReading(machine, change.file, text)),
  );
  if (!old || !now) return [];
  const file = trustFile(machine);
  const before = readText(file);
  const config = parseTomlConfig(file, before ?? "");
  const wanted = new Map<string, Table | undefined>(old.hooks.map(({ key }) => [key, undefined]));
  for (const hook of now.hooks) {
    const formerKey = old.hooks.find(({ hash }) => hash === hook.hash)?.key ?? hook.key;
    wanted.set(hook.key, isOurs(hook) ? { trusted_hash: hook.hash } : stateOf(config, formerKey));
  }
  const changed = [...wanted].filter(([key, state]) => !isDeepStrictEqual({ ...stateOf(config, key) }, { ...state }));
  if (changed.length === 0) return [];
  const tables = changed.flatMap(([key, state]) => (state ? [tableFor(key, state)] : []));
  const rest = editTomlEntries(
    before ?? "",
    changed.map(([key]) => ({ path: STATE, edit: (states) => states.remove([key]) })),
  ).trimEnd();
  const lineBreak = rest.includes("\r\n") ? "\r\n" : "\n";
  const blocks = [rest, ...tables.map((lines) => lines.join(lineBreak))].filter(Boolean);
  const after = blocks.map((block) => block + lineBreak).join(lineBreak);
  // A table cannot be added to a `hooks.state` that is written inline.
  parseTomlConfig(`${file}, with the hook's trust added,`, after);
  const removed = changed.flatMap(([key]) => (stateOf(config, key) ? tableFor(key, stateOf(config, key) ?? {}) : []));
  const lines = [...removed.map((line) => `- ${line}`), ...tables.flat().map((line) => `+ ${line}`)];
  return [{ file, before, after, lines }];
}

export async function checkTrust(machine: Machine, { file, text, scope }: HookFileText): Promise<Finding[]> {
  const config = readConfig(trustFile(machine), [], parseTomlConfig);
  const ours = (await codexReading(machine, file, text))?.hooks.filter(isOurs) ?? [];
  const mend = installCommand(codex, scope);
  if (ours.some(({ key }) => stateOf(config, key)?.enabled === false))
    return [switchedOff("Its entry in hooks.state", mend, trustFile(machine))];
  if (ours.length > 0 && ours.every(({ key, hash }) => stateOf(config, key)?.trusted_hash === hash)) return [];
  return [gap("hook_untrusted", "Codex does not trust the hook, so it skips it and says nothing.", mend, file)];
}
