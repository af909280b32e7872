import { targetOf, toolOf } from "@sayso/mandate/tools";
import { BUILTIN_SERVER, type Call, isJsonNumber, isJsonObject, type Json, type JsonObject } from "@sayso/protocol";

/** The part of a string argument that caused a hold. `arg` is a dotted path. */
export interface Mark {
  arg: string;
  start: number;
  end: number;
}

/** A phone lays out this many characters at once without stalling. */
export const TEXT_STEP = 60_000;

const CODE_NAMES = /^(command|cmd|script|sql)$/i;
const TARGET_NAMES = /^(file_?path|notebook_path|path|url|host|source|destination|to)$/i;
const EDIT_NAMES = [
  ["old_string", "new_string"],
  ["oldText", "newText"],
  ["old_str", "new_str"],
  ["oldString", "newString"],
] as const;
const MOST_FIELDS = 300;
const DEEPEST_FIELD = 4;
const GIST_LENGTH = 120;

export function isCodeName(name: string): boolean {
  return CODE_NAMES.test(name);
}

/** An object's members in reading order: what it acts on, then what it runs, then the rest. */
export function inReadingOrder(object: JsonObject): [string, Json][] {
  const rank = (name: string): number =>
    name === "source" ? 0 : TARGET_NAMES.test(name) ? 1 : isCodeName(name) ? 2 : 3;
  const isBulky = (value: Json): number =>
    Number(typeof value === "string" && (value.length > 80 || value.includes("\n")));
  return Object.entries(object).sort(([a, x], [b, y]) => rank(a) - rank(b) || isBulky(x) - isBulky(y));
}

/** The two members of an object that describe a replacement of text, if it has them. */
export function editIn(object: JsonObject): { names: readonly string[]; before: string; after: string } | null {
  for (const names of EDIT_NAMES) {
    const [before, after] = names.map((name) => object[name]);
    if (typeof before === "string" && typeof after === "string") return { names, before, after };
  }
  return null;
}

/** Whether a value is small and shallow enough to be drawn field by field. If not, it is shown as JSON. */
export function fitsFields(value: Json): boolean {
  let fields = 0;
  let characters = 0;
  const fits = (item: Json, name: string, depth: number): boolean => {
    const isNested = Array.isArray(item) || isJsonObject(item);
    characters += name.length + (isNested ? 0 : Math.min(String(item).length, TEXT_STEP));
    if (++fields > MOST_FIELDS || depth > DEEPEST_FIELD || characters > 3 * TEXT_STEP) return false;
    if (Array.isArray(item)) return item.every((member) => fits(member, "", depth + 1));
    return !isJsonObject(item) || Object.entries(item).every(([key, member]) => fits(member, key, depth + 1));
  };
  return fits(value, "", 0);
}

/** Whether bare text could be misread: as a number or keyword, as quoted, or without the blanks at its ends. */
export function needsQuotes(text: string): boolean {
  return /^$|^\s|\s$|^"|^(true|false|null|\[\]|\{\}|-?\d+(\.\d+)?([eE][+-]?\d+)?)$/.test(text);
}

/** Enough of the main argument to tell calls apart in a list. Nothing is ever approved on the strength of it. */
export function gistOf(stored: JsonObject | null): string {
  if (!isJsonObject(stored?.arguments)) return "";
  const call = stored as unknown as Call;
  const [name, first] = inReadingOrder(call.arguments)[0] ?? [];
  const value = targetOf(toolOf(call), call.arguments) ?? first;
  if (typeof value === "string") return value.slice(0, GIST_LENGTH).split("\n")[0] ?? "";
  return isJsonNumber(value) ? `${name}: ${value}`.slice(0, GIST_LENGTH) : "";
}

/** `files · write_file`, or `Bash` for a client's own tool. */
export function toolName({ server, tool }: Pick<Call, "server" | "tool">): string {
  return server === BUILTIN_SERVER ? tool : `${server} · ${tool}`;
}
