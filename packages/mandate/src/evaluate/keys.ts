import { listedName } from "../match/host.ts";
import { below, LONGEST_PATH, normalise } from "../paths/spelling.ts";
import { programName } from "../shell/model.ts";
import { patternProgram } from "../shell/patterns.ts";
import { type Condition, EVERY_PATH } from "../types.ts";
import type { Action, Subject } from "./subject.ts";

// A condition cannot match an action unless one of the action's lookups is among the condition's keys.

export type KeyKind = "program" | "text" | "host" | "folder";

export function keysOf(condition: Condition, allowing: boolean): { kind: KeyKind; keys: string[] } | undefined {
  const { shell, equals, oneOf = [equals], host, within } = condition;
  const of = (kind: KeyKind, keys: unknown[]): ReturnType<typeof keysOf> => {
    return keys.every((key) => typeof key === "string") ? { kind, keys } : undefined;
  };
  if (shell) return of("program", shell.map(patternProgram));
  if (host) return of("host", host.map(listedName));
  if (within) return allowing ? of("folder", within.map(folderKey)) : undefined;
  return of("text", oneOf);
}

function folderKey(folder: string): string | undefined {
  return /^(\/|\$project|~)/.test(folder) && !/\.\.|\\/.test(folder) ? normalise(folder) : undefined;
}

/** Undefined where the action is not plain enough to rule anything out. */
export function lookups(kind: KeyKind, arg: string, { subject, command, source }: Action): string[] | undefined {
  if (kind === "program") {
    const program = command?.words[0];
    const plain = program?.known && source?.arg === arg && !command?.opaque && command?.inner.length === 0;
    return plain ? [programName(program.text)] : undefined;
  }
  if (kind === "folder") return command && arg === EVERY_PATH ? undefined : enclosingFolders(subject, arg);
  const [value, ...others] = subject.values(arg, false);
  if (others.length > 0) return undefined;
  if (value === undefined) return [];
  if (typeof value !== "string") return undefined;
  if (kind === "text") return [value];
  const host = subject.host(value);
  if (!host?.plain || host.name.length > 255) return undefined;
  return host.name.split(".").map((_label, at, labels) => labels.slice(at).join("."));
}

function enclosingFolders(subject: Subject, arg: string): string[] | undefined {
  const { links = {}, project, home } = subject.machine.context;
  const place = subject.places(arg).find((each) => !each?.mention.guess);
  // Any rule's folder might be one of the links.
  if (!place?.absolute || place.real.path.length > LONGEST_PATH || Object.keys(links).length > 0) return undefined;
  const keys: string[] = [];
  for (const [name, folder] of Object.entries({ "": "/", $project: project, "~": home })) {
    const rest = folder === undefined ? undefined : below(normalise(folder), place.real.path);
    if (rest === undefined) continue;
    keys.push(name || "/");
    let key = name;
    for (const segment of rest.split("/")) {
      key += `/${segment}`;
      keys.push(key);
    }
  }
  return keys;
}
