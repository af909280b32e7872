import { refusalFor } from "@sayso/client";
import {
  callTooLarge,
  decodeUtf8,
  isJsonObject,
  type JsonObject,
  LIMITS,
  parseJson,
  SaysoError,
} from "@sayso/protocol";
import { refusalResult } from "../gating/results.ts";
import { onOneLine } from "./lines.ts";
import {
  at,
  compose,
  errorMessage,
  keyOf,
  LARGEST_CLIENT_MESSAGE,
  type Message,
  RPC_ERROR,
  resultMessage,
  withoutBom,
} from "./message.ts";
import { Skimmer } from "./skimmer.ts";

export const TOOLS_CALL = "tools/call";

const ENVELOPE_KEYS = ["jsonrpc", "id", "method", "params", "result", "error"];
const CALL_KEYS = ["name", "arguments", "_meta", "task", "inputResponses", "requestState"];

/** A client's message that must not reach the server, and who is told in its place. */
export interface Rejection {
  error: SaysoError;
  toClient?: Message;
  /** When it was the answer to a request of the server's. */
  toServer?: Message;
}

/** Lets through only what every server will read as we do. */
export function screen(bytes: Buffer): Message | Rejection {
  const skim = (): unknown => new Skimmer().add(bytes).outline();
  let value: unknown;
  try {
    if (bytes.length > LIMITS.messageBytes && at(skim(), "method") === TOOLS_CALL) throw callTooLarge();
    value = parseJson(decodeUtf8(bytes));
    const parts = Array.isArray(value) ? value : [value];
    if (parts.length === 0) throw ambiguous("the batch is empty");
    for (const part of parts) checkPart(part, Array.isArray(value));
    return { bytes: onOneLine(withoutBom(bytes)), value: value as Message["value"] };
  } catch (error) {
    if (!(error instanceof SaysoError)) throw error;
    return reject(value ?? skim(), error);
  }
}

export function rejectTooLong(outline: unknown): Rejection {
  const tooLong = `The message is larger than the limit of ${LARGEST_CLIENT_MESSAGE / 2 ** 20} MiB.`;
  return reject(outline, at(outline, "method") === TOOLS_CALL ? callTooLarge() : new SaysoError("too_large", tooLong));
}

export function ambiguous(why: string): SaysoError {
  return new SaysoError("ambiguous_message", `Sayso does not forward this message: ${why}.`);
}

function checkPart(part: unknown, inBatch: boolean): void {
  if (!isJsonObject(part)) throw ambiguous("it is not a JSON-RPC object");
  checkSpelling(part, ENVELOPE_KEYS);
  const { method, id, params } = part;
  if (method === undefined) return;
  if (typeof method !== "string") throw ambiguous("its method is not text");
  if (method !== TOOLS_CALL) {
    if (fold(method) === TOOLS_CALL) throw ambiguous(`its method is another spelling of ${TOOLS_CALL}`);
    return;
  }
  if (inBatch) throw ambiguous("a tool call must be sent on its own, not in a batch");
  if (keyOf(id) === undefined) throw ambiguous("a tool call needs an id");
  if (!isJsonObject(params) || typeof params.name !== "string") throw ambiguous("a tool call needs a name");
  checkSpelling(params, CALL_KEYS);
  if (!isJsonObject(params.arguments ?? {})) throw ambiguous("a tool's arguments must be an object");
}

/** Go and .NET match keys in any letter case, and C ends them at a NUL. */
function checkSpelling(object: JsonObject, known: string[]): void {
  for (const key of Object.keys(object)) {
    if (known.includes(key)) continue;
    const meant = known.find((name) => name.toLowerCase() === fold(key));
    if (meant) throw ambiguous(`a key is another spelling of "${meant}"`);
  }
}

function fold(text: string): string {
  return (text.split("\0", 1)[0] as string).trim().toUpperCase().toLowerCase();
}

export function reject(outline: unknown, error: SaysoError): Rejection {
  const code = outline === undefined ? RPC_ERROR.parse : RPC_ERROR.invalidRequest;
  const failure = (part: unknown): Message => {
    const text = at(part, "method") === TOOLS_CALL ? refusalFor(error).message : `${error.message} (${error.code})`;
    return errorMessage(keyOf(at(part, "id")) === undefined ? null : usableId(part), code, text);
  };
  if (Array.isArray(outline)) {
    const requests = outline.filter((part) => at(part, "method") !== undefined && keyOf(at(part, "id")) !== undefined);
    const failures = requests.map((part) => failure(part).value as JsonObject);
    return { error, toClient: failures.length > 0 ? compose(failures) : failure(undefined) };
  }
  if (!isJsonObject(outline)) return { error, toClient: failure(undefined) };
  if (keyOf(outline.id) === undefined) return { error };
  if (outline.method === TOOLS_CALL) {
    return { error, toClient: resultMessage(usableId(outline), refusalResult(refusalFor(error))) };
  }
  const isResponse = outline.method === undefined && ("result" in outline || "error" in outline);
  return { error, [isResponse ? "toServer" : "toClient"]: failure(outline) };
}

/** An outline's numbers are plain doubles, and `1e999` is not one that JSON can hold. */
function usableId(part: unknown): ReturnType<typeof at> {
  const id = at(part, "id");
  return typeof id === "number" && !Number.isFinite(id) ? null : id;
}
