import { canonicalJson, INVISIBLE_CHARACTER, isJsonObject, type Json } from "@sayso/protocol";
import type { Mandate } from "../types.ts";

const LINE_WIDTH = 72;

/** A signed mandate has its keys sorted. People expect them in this order. */
const KEY_ORDER =
  `language name id effect description server tool action contained outside arg min moreThan per calls sum max lessThan
  within glob when limit approvals default run expiresAt requests openFor safeVariables sandbox write hide show hosts`.split(
    /\s+/,
  );

const rank = (key: string): number => KEY_ORDER.indexOf(key) + 1 || KEY_ORDER.length + 1;

/** JSON in which every invisible character is an escape. */
export function visibleJson(value: Json): string {
  const escaped = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return canonicalJson(value).replace(INVISIBLE_CHARACTER, (character) => character.split("").map(escaped).join(""));
}

function layOut(value: Json, indent: string): string {
  const isList = Array.isArray(value);
  if (!isList && !isJsonObject(value)) return visibleJson(value);
  const inner = `${indent}  `;
  const parts = isList
    ? value.map((item) => layOut(item, inner))
    : Object.entries(value)
        .sort(([a], [b]) => rank(a) - rank(b))
        .map(([key, member]) => `${visibleJson(key)}: ${layOut(member, inner)}`);
  const line = isList ? `[${parts.join(", ")}]` : `{ ${parts.join(", ")} }`;
  if (indent !== "" && line.length + indent.length <= LINE_WIDTH && !line.includes("\n")) return line;
  return `${isList ? "[" : "{"}\n${inner}${parts.join(`,\n${inner}`)}\n${indent}${isList ? "]" : "}"}`;
}

/** A mandate as a file that people read and edit. */
export function mandateText(mandate: Mandate): string {
  return `${layOut(mandate as unknown as Json, "")}\n`;
}
