import { BUILTIN_SERVER, type Call } from "@sayso/protocol";
import { mayNeedOutside } from "../effects/effects.ts";
import { readingOf } from "../effects/parse.ts";
import type { Action } from "../evaluate/subject.ts";
import { hostOf } from "../match/host.ts";
import { Workspace } from "../paths/workspace.ts";
import { toolOf } from "../tools/index.ts";
import { type Condition, EVERY_PATH } from "../types.ts";
import { outermost } from "./folders.ts";
import { deedsOf, pathsOf } from "./parts.ts";
import type { Scope } from "./scope.ts";

/** The folder that a rule opens for a path, if any may be. */
export type FolderChoice = (
  path: string,
  isFolder: boolean,
  root: "$project" | "$scratch" | undefined,
) => string | undefined;

export const isLoopback = (host: string): boolean => /^(localhost|127\.|0\.0\.0\.0$|\[::1?\]$)/.test(host);

export function leavesSandbox({ subject, effects, leaves }: Action): boolean {
  return leaves === true || (subject.contained && effects !== undefined && mayNeedOutside(effects));
}

/** `undefined` if one of the part's paths is unknown, or in no folder that may be opened. */
export function foldersOf(action: Action, choose: FolderChoice): string[] | undefined {
  const { machine, language } = action.subject;
  const workspace =
    machine instanceof Workspace ? machine : new Workspace({ project: machine.context.project, scratch: [] });
  const folders = pathsOf(action).map((named) => {
    const root = named ? workspace.rootOf(named.path)?.anchor : undefined;
    return named && choose(named.path, named.isFolder, language === 1 && root === "$scratch" ? undefined : root);
  });
  return folders.every((folder) => typeof folder === "string") ? outermost(folders) : undefined;
}

/** Ties a command to the hosts that it names. On this machine each port is another service. */
function urlTests(urls: (string | null)[]): Condition[] | undefined {
  if (urls.length === 0) return [];
  const [first, ...others] = urls.map((url) => /^(?:https?:\/\/)?([\w.-]+)(:\d+)?(?:[/?]|$)/.exec(url ?? ""));
  const [, host = "", port = ""] = first ?? [];
  if (!first || others.some((other) => other?.[1] !== host || (other[2] ?? "") !== port)) return undefined;
  if (!isLoopback(host) && hostOf(urls[0] ?? "")) return [{ arg: "$url", host: [host] }];
  return [{ arg: "$url", matches: `(https?://)?${host.replaceAll(".", "\\.")}${port}([/?].*)?` }];
}

/** Whether a rule for this call can name an action, and so serve every client. */
export const hasAction = (call: Call, language: number): boolean => language > 1 && toolOf(call) !== undefined;

/** The rule for one command of a line. With no pattern, it covers whatever does the same things. */
export function commandScope(
  action: Action,
  pattern: string | undefined,
  folders: string[] | undefined,
): Scope | undefined {
  const { subject, command, effects, source } = action;
  const { call, language } = subject;
  const byAction = hasAction(call, language);
  const arg = byAction ? "$command" : (source?.arg ?? "command");
  const urls = urlTests(effects?.urls ?? []);
  if (!urls) return undefined;
  const home =
    call.server !== BUILTIN_SERVER || !call.context?.project ? [] : ["$project", ...(language > 1 ? ["$scratch"] : [])];
  const within = folders && outermost([...home, ...folders]);
  const does = effects && deedsOf(effects);
  const reachesAnyFile = within?.length === 0 && (pattern ?? "*").endsWith("*");
  const deeds = effects?.deeds ?? [...readingOf(command?.words ?? []).deeds];
  if (reachesAnyFile && deeds.some((deed) => deed === "read" || deed === "write")) return undefined;
  return {
    ...(byAction ? { action: "shell" } : { server: call.server, tool: call.tool }),
    ...(leavesSandbox(action) && { outside: true }),
    when: [
      ...urls,
      ...(pattern ? [{ arg, shell: [pattern] }] : []),
      ...(within?.length ? [{ arg: EVERY_PATH, within }] : []),
      ...(does?.length ? [{ arg, does }] : []),
    ],
  };
}

/** The rule for a client's own file tool, or for a redirect. */
export function fileScope({ subject: { call, language } }: Action, test: Omit<Condition, "arg">): Scope {
  const subject = hasAction(call, language)
    ? { action: toolOf(call)?.action }
    : { server: call.server, tool: call.tool };
  return { ...subject, when: [{ arg: EVERY_PATH, ...test }] };
}

/** Language 1 knows the paths of Claude Code's tools alone. */
export function isAboutFiles({ subject: { call, language }, command }: Action): boolean {
  const { action, patch } = toolOf(call) ?? {};
  return !command && (action === "read" || action === "write") && (language > 1 || (!patch && !call.context?.client));
}

/** The hosts of a client's own fetch tool, or of a connection from the sandbox. */
export function fetchedHosts({ subject }: Action): string[] | undefined {
  if (subject.tool?.action !== "fetch") return undefined;
  const hosts = subject.values("$url").map((url) => (typeof url === "string" ? hostOf(url)?.name : undefined));
  const isFit = (host?: string): host is string => host !== undefined && !host.includes("*") && !isLoopback(host);
  return hosts.length > 0 && hosts.every(isFit) ? [...new Set(hosts)] : undefined;
}

/** By the tool's name: a rule for the action `fetch` would also open the host to every command in the sandbox. */
export function fetchScope({ subject: { call } }: Action, host: string[]): Scope {
  return { server: call.server, tool: call.tool, when: [{ arg: "$url", host }] };
}
