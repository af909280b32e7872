import { isJsonObject, type Json, type JsonObject, parseJson } from "@sayso/protocol";
import { prettyJson } from "../calls/pretty-json.ts";
import { asInTextBox, withLineEndsOf } from "./line-ends.ts";

/** What a person has typed, by argument name. An argument that they left alone has no entry. */
export type Typed = ReadonlyMap<string, string>;

/** Text is edited as it is, anything else as JSON. */
export function editable(value: Json): string {
  return typeof value === "string" ? asInTextBox(value) : prettyJson(value);
}

function parseNamed(text: string, what: string): Json {
  try {
    return parseJson(text);
  } catch (error) {
    throw new Error(`${what} must be JSON. ${(error as Error).message}`);
  }
}

function retyped(name: string, original: Json, text: string): Json {
  return typeof original === "string" ? withLineEndsOf(original, text) : parseNamed(text, `“${name}”`);
}

export function withTyped(original: JsonObject, typed: Typed): JsonObject {
  return Object.fromEntries(
    Object.entries(original).map(([name, value]) => {
      const text = typed.get(name);
      return [name, text === undefined ? value : retyped(name, value, text)];
    }),
  );
}

export function parseArguments(text: string): JsonObject {
  const value = parseNamed(text, "The arguments");
  if (!isJsonObject(value)) throw new Error("The arguments must be a JSON object, in { }.");
  return value;
}
