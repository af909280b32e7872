import type { Refusal } from "@sayso/client";
import { canonicalJson, isJsonObject, type Json, type JsonObject } from "@sayso/protocol";

/** Text only: clients check `structuredContent` against the tool's schema even on an error, and hide the message. */
export function refusalResult({ code, message, request }: Refusal): JsonObject {
  return {
    resultType: "complete",
    isError: true,
    content: [{ type: "text", text: message }],
    _meta: { "sayso/refusal": request ? { code, request: { ...request } } : { code } },
  };
}

/** Without this the agent would believe that its own arguments had run. */
export function noteEdit(outcome: JsonObject, ranWith: JsonObject): void {
  const note = `Note from Sayso: the owner edited this call before approving it. It ran with these arguments instead: ${canonicalJson(ranWith)}`;
  const { result, error } = outcome;
  if (isJsonObject(error)) error.message = `${String(error.message)}\n${note}`;
  if (!isJsonObject(result)) return;
  const content: Json[] = Array.isArray(result.content) ? result.content : [];
  result.content = [...content, { type: "text", text: note }];
}
