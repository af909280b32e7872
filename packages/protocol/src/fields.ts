import * as z from "zod/mini";
import { type ErrorCode, formatPath, SaysoError } from "./errors/error.ts";
import { isJsonObject, type JsonObject } from "./json/value.ts";

/** SHA-256 in lower-case hex. */
export const hashSchema = z.string().check(z.regex(/^[0-9a-f]{64}$/));
export const idSchema = z.string().check(z.regex(/^[a-z]+_[0-9a-f]{24}$/));
/** A client makes it, with `randomId("run")`. */
export const runIdSchema = z.string().check(z.regex(/^run_[0-9a-f]{24}$/));
export const base64urlSchema = z.string().check(z.regex(/^[\w-]+$/));
export const countSchema = z.int().check(z.gte(0));
/** UTC with milliseconds, as `Date.prototype.toISOString` writes it. */
export const timeSchema = z.iso.datetime({ precision: 3 });
export const nonceSchema = z.string().check(z.minLength(16), z.maxLength(128));
/** Passes the very object through, so that nothing in it is coerced or stripped. */
export const jsonObjectSchema = z.custom<JsonObject>(isJsonObject, "must be a JSON object");

/** A busy service stamps many entries in one millisecond. */
let lastTime = { milliseconds: Number.NaN, text: "" };

export function isoTime(milliseconds: number): string {
  if (lastTime.milliseconds !== milliseconds) lastTime = { milliseconds, text: new Date(milliseconds).toISOString() };
  return lastTime.text;
}

/** Checks a value against a schema, or throws `code` with the first fault's position. */
export function conform<Value>(schema: z.ZodMiniType<Value>, value: unknown, code: ErrorCode, what: string): Value {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  const path = issue?.code === "unrecognized_keys" ? [...issue.path, ...issue.keys.slice(0, 1)] : (issue?.path ?? []);
  const position = path.length > 0 ? ` at ${formatPath(path).slice(0, 120)}` : "";
  throw new SaysoError(code, `${what} is malformed${position}.`);
}

/** Tells "written by a newer Sayso" apart from "damaged". */
export function requireVersion1(value: unknown, what: string): void {
  if (isJsonObject(value) && typeof value.v === "number" && value.v !== 1) {
    throw new SaysoError("unsupported_version", `${what} has format version ${value.v}. Upgrade Sayso to read it.`);
  }
}
