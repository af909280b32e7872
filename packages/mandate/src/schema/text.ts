import { type Fault, type Json, LIMITS, readNumber } from "@sayso/protocol";
import { printParseErrorCode, visit } from "jsonc-parser";
import type { Mandate } from "../types.ts";
import { invalidMandate } from "./checks.ts";
import { MANDATE_DEPTH, TOO_DEEP, TOO_LARGE } from "./read.ts";
import { tidyMandate } from "./tidy.ts";

/** Room for the indentation and comments of a mandate that is within the limit once signed. */
const LONGEST_TEXT = 4 * LIMITS.mandateBytes;

function refuse(message: string, path: Fault["path"] = []): never {
  throw invalidMandate([{ path, message }]);
}

/** Reads a mandate file as people save it: byte order mark, comments and trailing commas included. */
export function parseMandateText(text: string): Mandate {
  if (text.length > LONGEST_TEXT) refuse(TOO_LARGE);
  if (text.trim() === "") refuse("is empty");
  return tidyMandate(parseWithComments(text.replace(/^\uFEFF/, "")));
}

/** The library's own `parse` would round numbers and let a repeated key win silently. */
function parseWithComments(text: string): Json | undefined {
  const open: { key: string; members: Map<string, Json> }[] = [{ key: "", members: new Map() }];
  let key = "";
  const add = (value: Json): void => {
    const members = open.at(-1)?.members;
    members?.set(key || String(members.size), value);
    key = "";
  };
  const begin = (): void => {
    if (open.push({ key, members: new Map() }) > MANDATE_DEPTH + 1) refuse(TOO_DEEP);
    key = "";
  };
  const end = (build: (members: Map<string, Json>) => Json): void => {
    const closed = open.pop();
    key = closed?.key ?? "";
    if (closed) add(build(closed.members));
  };
  visit(
    text,
    {
      onObjectBegin: begin,
      onArrayBegin: begin,
      onObjectEnd: () => end((members) => Object.fromEntries([...members].map(([name, v]) => [name.slice(1), v]))),
      onArrayEnd: () => end((members) => [...members.values()]),
      onObjectProperty(name, _offset, _length, line, _column, path): void {
        key = `.${name}`;
        if (open.at(-1)?.members.has(key)) refuse(`is given twice (line ${line + 1})`, [...path(), name]);
      },
      onLiteralValue(value: Json, offset, length): void {
        add(typeof value === "number" ? readNumber(text.slice(offset, offset + length)) : value);
      },
      onError(code, offset, _length, line, column): void {
        const cause = describeError(printParseErrorCode(code), text[offset] ?? "");
        refuse(`is not JSON at line ${line + 1}, column ${column + 1}: ${cause}`);
      },
    },
    { allowTrailingComma: true },
  );
  return open[0]?.members.get("0");
}

function describeError(code: string, character: string): string {
  if (/['‘’“”]/.test(character)) return 'text needs straight double quotes (")';
  if (character === "\u00A0") return "a non-breaking space stands where a plain space belongs";
  if (character === "`") return "remove the ``` lines around it";
  if (character === "#") return "a comment starts with //";
  if (code === "InvalidEscapeCharacter") return "a backslash must be doubled";
  return code.replace(/\B[A-Z]/g, " $&").toLowerCase();
}
