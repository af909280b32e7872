import { expandBraces, isWild } from "../match/glob.ts";
import { listedName, REGISTRIES } from "../match/host.ts";
import { fold } from "../match/wildcard.ts";
import { LONGEST_PATH } from "../paths/spelling.ts";
import { isSelector } from "../schema/language.ts";
import { programName } from "../shell/model.ts";
import { patternProgram } from "../shell/patterns.ts";
import { type Condition, EVERY_PATH } from "../types.ts";
import type { Action, Subject } from "./subject.ts";

export type KeyKind = "program" | "text" | "host" | "glob" | "folder";

/** For each alternative of a condition, keys that are all among an action's lookups if that alternative matches. */
export function keysOf(condition: Condition, allowing: boolean): { kind: KeyKind; keys: string[][] } {
  const { shell, equals, oneOf = [equals], host, within, glob } = condition;
  const only = (key: unknown): string[] => (typeof key === "string" ? [key] : []);
  if (shell) return { kind: "program", keys: shell.map(patternProgram).map(only) };
  if (host) return { kind: "host", keys: host.map((listed) => listed !== REGISTRIES && listedName(listed)).map(only) };
  const paths = within ?? glob?.flatMap((pattern) => expandBraces(pattern) ?? "");
  if (paths) return { kind: within ? "folder" : "glob", keys: paths.map((path) => fixedSegments(path, allowing)) };
  return { kind: "text", keys: oneOf.map(only) };
}

function fixedSegments(path: string, allowing: boolean): string[] {
  // Without a context, `$project` and `~` are unknown, which a deny or hold rule must still report.
  if (/\.\.|\\/.test(path) || (!allowing && /^[$~]/.test(path))) return [];
  const segments = fold(path).split("/").slice(1);
  return segments.filter((segment) => segment !== "" && segment !== "." && !isWild(segment));
}

/** Undefined where the action is not plain enough to rule anything out. */
export function lookups(
  kind: KeyKind,
  arg: string,
  { subject, command, source, effects }: Action,
): string[] | undefined {
  const isSelected = isSelector(arg, subject.language);
  if (kind === "program") {
    const program = command?.words[0];
    const plain =
      program?.known && source?.arg === subject.argumentOf(arg) && !command?.opaque && command?.inner.length === 0;
    return plain && !effects?.via.length ? [programName(program.text)] : undefined;
  }
  if (kind !== "text" && kind !== "host") {
    return command && isSelected ? undefined : segmentsIn(subject, arg, kind === "glob");
  }
  if (isSelected) return undefined;
  const [value, ...others] = subject.values(arg, false).slice(0, 2);
  if (others.length > 0) return undefined;
  if (value === undefined) return [];
  if (typeof value !== "string") return undefined;
  if (kind === "text") return [value];
  const host = subject.host(value);
  if (!host?.plain || host.name.length > 255) return undefined;
  return host.name.split(".").map((_label, at, labels) => labels.slice(at).join("."));
}

function segmentsIn(subject: Subject, arg: string, takesProse: boolean): string[] | undefined {
  // An allow rule about what is read or written holds true of a call that names no such path.
  if (arg !== EVERY_PATH && isSelector(arg, subject.language)) return undefined;
  const places = subject.places(arg);
  // Any rule's folder might be one of the links.
  if (subject.machine.hasLinks || places.length > 64) return undefined;
  const segments: string[] = [];
  for (const place of places) {
    if (!place || !(place.absolute || (takesProse && place.mention.prose)) || place.mention.tree || place.mention.picks)
      return undefined;
    if (place.written.path.length > LONGEST_PATH) return undefined;
    segments.push(...place.written.folded.segments);
  }
  return segments;
}
