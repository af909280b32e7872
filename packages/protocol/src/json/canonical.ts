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
  return isInCanonicalOrder(value, maxDepth) ? JSON.stringify(value) : write(value, maxDepth);
}

function isPrimitive(value: unknown): boolean {
  return value === null || typeof value === "string" || typeof value === "boolean" || Number.isFinite(value);
}

/** Whether it is plain data with its keys sorted already, which the engine writes the same way and much faster. */
function isInCanonicalOrder(value: unknown, maxDepth: number): boolean {
  if (isPrimitive(value)) return true;
  if (maxDepth === 0 || typeof (value as { toJSON?: unknown } | undefined)?.toJSON === "function") return false;
  if (Array.isArray(value)) return value.findIndex((item) => !isInCanonicalOrder(item, maxDepth - 1)) === -1;
  if (!isJsonObject(value)) return false;
  let previous = "";
  for (const key in value) {
    const member = value[key];
    if (key < previous || (member !== undefined && !isInCanonicalOrder(member, maxDepth - 1))) return false;
    previous = key;
  }
  return true;
}

function write(value: unknown, maxDepth: number): string {
  if (isPrimitive(value)) return JSON.stringify(value);
  if (value instanceof ExactNumber || value instanceof CanonicalText) return value.text;
  if (maxDepth === 0) throw tooDeep();
  if (Array.isArray(value)) return `[${Array.from(value, (item) => write(item, maxDepth - 1)).join(",")}]`;
  if (!isJsonObject(value)) throw new SaysoError("invalid_json", `JSON cannot hold this ${typeof value} value.`);
  let members = "";
  for (const key of Object.keys(value).sort()) {
    const member = value[key];
    if (member === undefined) continue;
    members += `${members && ","}${JSON.stringify(key)}:${write(member, maxDepth - 1)}`;
  }
  return `{${members}}`;
}
