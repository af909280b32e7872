import { type Call, CanonicalText, type JsonObject, parseJson, readCall } from "@sayso/protocol";
import type { Core } from "./core.ts";

/** `undefined` once erased. */
export function storedCall({ stores }: Core, index: number): Call | undefined {
  const text = stores.log.readCallText(index);
  return text === undefined ? undefined : readCall(parseJson(text));
}

/** A stored canonical text as a member of an answer, which is then written out without being parsed. */
export function storedObject(text: string): JsonObject {
  return new CanonicalText(text) as unknown as JsonObject;
}
