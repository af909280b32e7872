import { canonicalJson, isJsonObject, type Json } from "@sayso/protocol";

/** Deeper levels stay on one line, so that indentation cannot multiply the size. */
const DEEPEST_INDENT = 10;

/** Indented JSON that keeps big numbers digit for digit. */
export function prettyJson(value: Json, depth = 0): string {
  const isList = Array.isArray(value);
  if (depth === DEEPEST_INDENT || !(isList || isJsonObject(value))) return canonicalJson(value);
  const lines = isList
    ? value.map((item) => prettyJson(item, depth + 1))
    : Object.entries(value).map(([key, member]) => `${canonicalJson(key)}: ${prettyJson(member, depth + 1)}`);
  const [open, close] = isList ? "[]" : "{}";
  if (lines.length === 0) return `${open}${close}`;
  const indent = `\n${"  ".repeat(depth)}`;
  return `${open}${indent}  ${lines.join(`,${indent}  `)}${indent}${close}`;
}
