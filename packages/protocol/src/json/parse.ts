import { randomToken } from "../bytes.ts";
import { SaysoError } from "../errors/error.ts";
import { LIMITS } from "../limits.ts";
import { readNumber } from "./number.ts";
import { ExactNumber, type Json } from "./value.ts";

const QUOTE = 0x22;
const BACKSLASH = 0x5c;
const COMMA = 0x2c;
const MINUS = 0x2d;
const OPEN_LIST = 0x5b;
const CLOSE_LIST = 0x5d;
const OPEN_OBJECT = 0x7b;
const CLOSE_OBJECT = 0x7d;
const NUMBER = /-?\d+(?:\.\d+)?(?:[eE][+-]?\d+)?/y;

const utf8 = new TextDecoder("utf-8", { fatal: true });

interface Span {
  start: number;
  end: number;
}

export function decodeUtf8(bytes: Uint8Array): string {
  try {
    return utf8.decode(bytes);
  } catch {
    throw new SaysoError("invalid_utf8", "The text is not valid UTF-8.");
  }
}

/**
 * Parses JSON so that two readers cannot see different data: duplicate keys are refused, and no digit is lost.
 * The engine's parser builds the value; one pass beforehand looks for what that parser would hide.
 */
export function parseJson(text: string, maxDepth: number = LIMITS.messageDepth): Json {
  try {
    const inexact = survey(text, maxDepth);
    const value: Json = JSON.parse(text);
    return inexact.length === 0 ? value : parseKeepingDigits(text, inexact);
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    // The engine's message quotes the input, which may be a tool's arguments.
    const position = /at position \d+/.exec(error.message)?.[0];
    throw new SaysoError("invalid_json", `The text is not valid JSON${position ? ` ${position}` : ""}.`);
  }
}

/** Checks nesting and keys, and finds the numbers that a double would change. */
function survey(text: string, maxDepth: number): Span[] {
  const inexact: Span[] = [];
  const open: (Set<string> | null)[] = [];
  let keysAwaitingNext: Set<string> | null | undefined;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === QUOTE) {
      const end = closingQuote(text, at);
      if (keysAwaitingNext) addKey(keysAwaitingNext, text, at, end);
      keysAwaitingNext = null;
      at = end;
    } else if (code === OPEN_OBJECT || code === OPEN_LIST) {
      keysAwaitingNext = code === OPEN_OBJECT ? new Set() : null;
      if (open.push(keysAwaitingNext) > maxDepth) throw tooDeep();
    } else if (code === CLOSE_OBJECT || code === CLOSE_LIST) {
      open.pop();
    } else if (code === COMMA) {
      keysAwaitingNext = open.at(-1);
    } else if (code === MINUS || (code >= 0x30 && code <= 0x39)) {
      NUMBER.lastIndex = at;
      const literal = NUMBER.exec(text)?.[0];
      if (literal === undefined) continue;
      if (readNumber(literal) instanceof ExactNumber) inexact.push({ start: at, end: at + literal.length });
      at += literal.length - 1;
    }
  }
  return inexact;
}

function closingQuote(text: string, opening: number): number {
  for (let at = text.indexOf('"', opening + 1); at !== -1; at = text.indexOf('"', at + 1)) {
    let before = at - 1;
    while (text.charCodeAt(before) === BACKSLASH) before--;
    if ((at - before) % 2 === 1) return at;
  }
  throw new SyntaxError(`Unterminated string at position ${opening}`);
}

function addKey(keys: Set<string>, text: string, opening: number, closing: number): void {
  const written = text.slice(opening + 1, closing);
  const key: string = written.includes("\\") ? JSON.parse(`"${written}"`) : written;
  if (keys.has(key)) throw new SaysoError("duplicate_key", `An object repeats a key at position ${opening}.`);
  keys.add(key);
}

/** Carries each inexact number through the engine's parser as a string that the input cannot have guessed. */
function parseKeepingDigits(text: string, inexact: Span[]): Json {
  const marker = randomToken().slice(0, 22);
  let marked = "";
  let copied = 0;
  for (const { start, end } of inexact) {
    marked += `${text.slice(copied, start)}"${marker}${text.slice(start, end)}"`;
    copied = end;
  }
  return JSON.parse(marked + text.slice(copied), (_key, value: Json): Json => {
    return typeof value === "string" && value.startsWith(marker) ? new ExactNumber(value.slice(marker.length)) : value;
  });
}

export function tooDeep(): SaysoError {
  return new SaysoError("too_deep", `The JSON is nested deeper than the limit of ${LIMITS.callDepth} levels.`);
}
