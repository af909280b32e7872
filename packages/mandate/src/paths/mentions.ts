import { isJsonObject, type Json, type JsonObject } from "@sayso/protocol";
import { exampleOf, expandBraces } from "../match/glob.ts";
import type { Mention } from "./places.ts";
import { isAbsolute, isWindows, join, LONGEST_PATH } from "./spelling.ts";

const MOST_VALUES = 250_000;
const BUILTIN_PATH_FIELD = /(^|_|file)paths?$/i;
const PATH_LIKE_KEY = /path|file|dir|folder|source|src|dest|dst|target|root|cwd|location/i;
/** The built-in tools that search a folder, with the field that narrows the search. */
const SEARCHES = new Map([
  ["Glob", "pattern"],
  ["Grep", "glob"],
]);

/** A path in a tool's arguments, in each way that a tool might read it. */
export function readings(mention: Mention): Mention[] {
  const { text, base, prose } = mention;
  if (prose) return [mention];
  // Some tools trim spaces and quotes, and Windows drops a last dot and the name of the default stream.
  const bare = text.trim();
  const padded = /^["']|["'.]$|::\$DATA$/i.test(bare.slice(0, 1) + bare.slice(-7));
  const trimmed = padded ? bare.replace(/^["']|["']$|(?<=[^./\\])\.+$|::\$DATA$/gi, "") : bare;
  const all = trimmed === text || trimmed === "" ? [mention] : [mention, { ...mention, text: trimmed }];
  if (!text.includes("\\") || isWindows(text)) return all;
  const slashed = all.map((each) => ({ ...each, text: each.text.replaceAll("\\", "/") }));
  return isWindows(base) ? slashed : [...all, ...slashed];
}

/** A built-in tool's path fields. */
export function* builtinMentions(tool: string, args: JsonObject, base: string): Generator<Mention | null> {
  const narrowing = SEARCHES.get(tool);
  const tree = narrowing !== undefined || tool === "LS";
  for (const [key, value] of Object.entries(args)) {
    if (!BUILTIN_PATH_FIELD.test(key) || (tree && !value)) continue;
    for (const text of [value].flat()) yield* typeof text === "string" ? readings({ text, base, tree }) : [null];
  }
  if (narrowing === undefined) return;
  if (!args.path) yield { text: ".", base, tree };
  const pattern = args[narrowing];
  if (typeof pattern !== "string" || pattern === "") return;
  const start = typeof args.path === "string" && args.path !== "" ? args.path : ".";
  yield* searchMentions(start, pattern, tool === "Grep", base);
}

/** Where a search tool's pattern leads from its folder. */
export function* searchMentions(
  start: string,
  pattern: string,
  takesSeveral: boolean,
  base: string,
): Generator<Mention | null> {
  const globs = pattern.length + start.length <= LONGEST_PATH ? expandBraces(pattern) : undefined;
  if (!globs) yield null;
  // Grep takes several, with spaces or commas between them. A pattern can lead out of the folder.
  for (const glob of globs?.flatMap((each) => (takesSeveral ? each.split(/[\s,]+/) : each)) ?? []) {
    const text = glob.startsWith("~") ? glob : join(start, glob);
    const wild = text.search(/[*?[]/);
    const fixed = wild === -1 ? text : text.slice(0, text.lastIndexOf("/", wild) + 1);
    if (text.slice(fixed.length).split("/").includes("..")) yield null;
    yield { text, base };
    // `.env*` also finds `.env`.
    yield { text: text.replace(/([^/*])\*$/, "$1"), base, guess: true };
    yield { text: fixed || ".", base, tree: true };
  }
}

/** Files that a search's glob may pick. One that starts with `!` only leaves files out. */
export function* pickedMentions(pattern: string, base: string, start = "."): Generator<Mention | null> {
  if (pattern.startsWith("!") || pattern === "") return;
  const globs = pattern.length + start.length <= LONGEST_PATH ? expandBraces(pattern) : undefined;
  if (!globs) yield null;
  for (const glob of globs ?? []) {
    const guess = { base, guess: true, unsure: true };
    yield { ...guess, text: join(start, glob), picks: true };
    for (const filler of ["", "x"]) yield { ...guess, text: `${start}/${exampleOf(glob, filler)}` };
  }
}

/** Absolute paths, `~` paths and `file:` URLs anywhere in an MCP tool's arguments, and other short strings as guesses. */
export function* scatteredMentions(
  args: JsonObject,
  skipped: { has(key: string): boolean },
): Generator<Mention | null> {
  const waiting: [string, Json][] = [["", args]];
  let seen = 0;
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    const [key, value] = next;
    if (Array.isArray(value)) {
      const items = value.filter(mayHoldPath);
      seen += items.length;
      if (seen > MOST_VALUES) return yield null;
      for (const item of items) waiting.push([key, item]);
    } else if (isJsonObject(value)) {
      const names = Object.keys(value);
      seen += names.length;
      if (seen > MOST_VALUES) return yield null;
      for (const name of names) {
        if (value === args && skipped.has(name)) continue;
        const member = value[name] as Json;
        // Some tools take a map from path to content.
        if (/[./\\]/.test(name)) waiting.push(["", name]);
        if (mayHoldPath(member)) waiting.push([name.slice(0, 64), member]);
      }
    } else if (typeof value === "string" && value !== "") {
      yield* stringMentions(key, value);
    }
  }
}

function mayHoldPath(value: Json): boolean {
  return typeof value === "string" || (typeof value === "object" && value !== null);
}

function stringMentions(key: string, text: string): Mention[] {
  const named = PATH_LIKE_KEY.test(key);
  const start = named ? text.trimStart() : text;
  if (isAbsolute(start) || /^(~([\\/]|$)|file:[\\/])/i.test(start)) {
    // Several lines that start with a slash are more likely source code.
    return readings({ text, base: ".", prose: !named && text.includes("\n") });
  }
  if (text.length > LONGEST_PATH && !named) return [];
  const shaped = !/\s|:\/\//.test(text) && /^\.|[\\/]/.test(text);
  // Neither `~5` nor `file: a` is to be expanded.
  return readings({
    text: text.replace(/^(?=~|file:)/i, "./"),
    base: ".",
    guess: true,
    prose: !named && !shaped,
    unsure: !named,
  });
}
