import { canonicalJson, isJsonObject, type Json, type JsonObject, parseJson } from "@sayso/protocol";
import type { Copies } from "@sayso/protocol/api";
import { storedCall } from "../../core/stored-calls.ts";
import type { RetentionService } from "./service.ts";

/** Anything shorter turns up in a mandate by chance. */
const SHORTEST_VALUE = 4;
const SHORTEST_WORD = 8;
const MOST_VERSIONS = 1000;

/** Every value in it, as text. */
function valuesIn(value: Json): string[] {
  if (Array.isArray(value)) return value.flatMap(valuesIn);
  if (isJsonObject(value)) return Object.values(value).flatMap(valuesIn);
  if (typeof value === "boolean" || value === null) return [];
  return [typeof value === "string" ? value : canonicalJson(value)];
}

/** Whole values, and their long words: a rule often quotes only the start of a command. */
function tellingParts(value: Json): string[] {
  const values = valuesIn(value).filter((text) => text.length >= SHORTEST_VALUE);
  const words = values.flatMap((text) => text.split(/[\s"'=*]+/)).filter((word) => word.length >= SHORTEST_WORD);
  return [...values, ...words];
}

/** A rule made from a call may quote its arguments, and a signed mandate stays in the log for ever. */
export function copiesOf(service: RetentionService, index: number): Copies {
  const { stores } = service;
  const { agentId } = stores.decisions.get(index, undefined);
  const parts = new Set(tellingParts(storedCall(service, index)?.arguments ?? {}));
  const quotes = (document: string): boolean =>
    ((parseJson(document) as JsonObject).rules as JsonObject[]).some(({ when = [], description = "" }) =>
      tellingParts([when, description]).some((part) => parts.has(part)),
    );
  const versions = stores.mandates.versions(agentId, MOST_VERSIONS).filter(({ document }) => quotes(document));
  return { versions: versions.map(({ version }) => version).reverse() };
}
