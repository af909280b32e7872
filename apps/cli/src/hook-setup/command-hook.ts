// The part of an adapter that is the same for each client whose hooks are shell lines in a JSON file.
import { existsSync } from "node:fs";
import type { Client } from "../clients/client.ts";
import { parseJsonConfig, readConfig, readText, type Table, type Unreadable } from "../clients/config-file.ts";
import type { FileChange } from "../clients/edit-file.ts";
import { type Machine, shortPath } from "../clients/machine.ts";
import { addJson, removeJson } from "../clients/splice/json.ts";
import { type Finding, gap, isGap } from "../shared/findings.ts";
import type { HookAdapter, HookOptions } from "./adapter.ts";
import { type HookLines, hookLines } from "./command-line.ts";
import { addGroups, ourHandlers, removeGroups } from "./hook-groups.ts";
import { type HookFile, installCommand, placeFor, reportOf, trialFindings } from "./report.ts";
import { tryHook } from "./try-hook.ts";

/**
 * For a client that runs the tool when its hook times out: so long that a stuck hook blocks. A sound one answers
 * by its own deadline. It is the most that fits a timer of 31 bits in milliseconds, rounded down.
 */
export const NEVER_SECONDS = 2_000_000;

export interface HookFileText extends HookFile {
  text: string;
}

export interface CommandHook {
  client: Client;
  /** Where it keeps the user's settings. */
  folder(machine: Machine): string;
  /** The user's file, and then the project's. */
  files(machine: Machine): HookFile[];
  /** The file starts with `"version": 1`. */
  isVersioned?: true;
  /** What goes into `hooks.EVENT[]`. */
  entries(lines: HookLines, timeout: number): Record<string, Table>;
  /** The events at which a call is judged. */
  gatingEvents: string[];
  /** Whether this handler blocks the call if the hook is stuck for `timeout` seconds. */
  outlasts(handler: Table, timeout: number): boolean;
  /** Why the client will not load a text that Sayso can read. */
  syntaxFault(text: string): string | undefined;
  /** What would make the client skip a hook in this file. */
  switchesOff(machine: Machine, file: HookFileText): Finding[] | Promise<Finding[]>;
  /** As `switchesOff`, for what `alsoChanges` settles at installation. */
  unsettled?(machine: Machine, file: HookFileText): Promise<Finding[]>;
  /** What passes even a sound hook. */
  holes(machine: Machine): Finding[];
  alsoChanges?(machine: Machine, change: FileChange): Promise<FileChange[]>;
}

export function entriesFor(hook: CommandHook, program: string[], options: HookOptions): Record<string, Table> {
  return hook.entries(hookLines(program, { ...options, client: hook.client.id }), options.timeout);
}

async function whyNotLoaded(hook: CommandHook, machine: Machine, found: HookFileText): Promise<Finding[]> {
  const { file, text } = found;
  const isUnversioned = hook.isVersioned && parseJsonConfig(file, text).version !== 1;
  const fault = hook.syntaxFault(text) ?? (isUnversioned ? 'Its "version" is not 1' : undefined);
  if (!fault) return hook.switchesOff(machine, found);
  const message = `${hook.client.name} will not load ${shortPath(machine, file)}. ${fault}.`;
  return [gap("settings_not_loaded", message, "Mend that in the file.", file)];
}

async function examineFile(
  hook: CommandHook,
  machine: Machine,
  ownProgram: string,
  found: HookFileText,
): Promise<Finding[]> {
  const off = await whyNotLoaded(hook, machine, found);
  if (!off.some(isGap)) off.push(...((await hook.unsettled?.(machine, found)) ?? []));
  if (off.some(isGap)) return off;
  const fault = (code: string, message: string): Finding[] => [
    gap(code, message, installCommand(hook.client, found.scope), found.file),
  ];
  const settings = parseJsonConfig(found.file, found.text);
  const gating = hook.gatingEvents.map((event) =>
    ourHandlers(settings, event).find(({ matcher }) => [undefined, "", "*", ".*"].includes(matcher as string)),
  );
  const handlers = gating.filter((ours) => ours !== undefined);
  if (!handlers[0] || handlers.length < gating.length) return fault("hook_partial", "The hook leaves out some tools.");
  const isSound = handlers.every(
    ({ handler, command }) =>
      command.client === hook.client.id && command.explainsFailures && hook.outlasts(handler, command.timeout),
  );
  if (!isSound)
    return fault("hook_fails_open", `If the hook crashes or is stuck, ${hook.client.name} may run the tool.`);
  const trial = tryHook(handlers[0], found.scope, { machine, shell: "/bin/sh", ownProgram });
  return [...off, ...trialFindings(trial, hook.client, machine, found)];
}

export function commandHookAdapter(hook: CommandHook): HookAdapter {
  const { client } = hook;
  const events = Object.keys(hook.entries({ gating: "", plain: "" }, 0));
  const installedIn = (machine: Machine, faulty: Unreadable[] = []): HookFile[] =>
    // In the home folder, the project's file is the user's.
    hook
      .files(machine)
      .filter(({ file }, at, all) => all.findIndex((other) => other.file === file) === at)
      .filter(({ file }) => {
        const settings = readConfig(file, faulty) ?? {};
        return hook.gatingEvents.some((event) => ourHandlers(settings, event).length > 0);
      });

  return {
    client,
    isPresent: (machine) =>
      hook.files(machine).some(({ file, scope }) => existsSync(scope === "user" ? hook.folder(machine) : file)),
    fileFor: (machine, scope) => placeFor(client, machine, hook.files(machine), scope).file,
    add(file, before, program, options) {
      const needsVersion = hook.isVersioned && parseJsonConfig(file, before).version === undefined;
      const text = needsVersion ? addJson(before, ["version"], 1) : before;
      return addGroups(file, text, Object.entries(entriesFor(hook, program, options)));
    },
    remove(file, before) {
      const after = removeGroups(file, before, events);
      const isBare = after !== before && Object.keys(parseJsonConfig(file, after)).join() === "version";
      return isBare ? removeJson(after, ["version"]) : after;
    },
    alsoChanges: hook.alsoChanges,
    installedIn: (machine) => installedIn(machine),
    async obstacles(machine, scope, text) {
      const place = placeFor(client, machine, hook.files(machine), scope);
      return [...(await whyNotLoaded(hook, machine, { ...place, text })), ...hook.holes(machine)];
    },
    async examine(machine, ownProgram) {
      const faulty: Unreadable[] = [];
      const checks = installedIn(machine, faulty).map((place) =>
        examineFile(hook, machine, ownProgram, { ...place, text: readText(place.file) ?? "" }),
      );
      return reportOf(client, await Promise.all(checks), hook.holes(machine), faulty);
    },
  };
}
