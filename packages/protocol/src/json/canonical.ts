import { SaysoError } from "../errors/error.ts";
import { LIMITS } from "../limits.ts";
import { tooDeep } from "./parse.ts";
import { ExactNumber, isJsonObject } from "./value.ts";

/** Text that is canonical already, to be placed in a larger document without being parsed again. */
export class CanonicalText {
  readonly text: string;

  constructor(text: string) {
    this.text = text;
  }
}

/**
 * RFC 8785, with two extensions: an `ExactNumber` keeps its text, and a lone surrogate is a lower-case escape.
 * Members that are `undefined` are left out. Anything else that JSON cannot hold is refused.
 */
export function canonicalJson(value: unknown, maxDepth: number = LIMITS.messageDepth): string {
  if (value === null || typeof value === "string" || typeof value === "boolean") return JSON.stringify(value);
  if (typeof value === "number" && Number.isFinite(value)) return String(value);
  if (value instanceof ExactNumber || value instanceof CanonicalText) return value.text;
  if (maxDepth === 0) throw tooDeep();
  if (Array.isArray(value)) return `[${Array.from(value, (item) => canonicalJson(item, maxDepth - 1)).join(",")}]`;
  if (!isJsonObject(value)) throw new SaysoError("invalid_json", `JSON cannot hold this ${typeof value} value.`);
  let members = "";
  for (const key of Object.keys(value).sort()) {
    const member = value[key];
    if (member === undefined) continue;
    members += `${members && ","}${JSON.stringify(key)}:${canonicalJson(member, maxDepth - 1)}`;
  }
  return `{${members}}`;
}
