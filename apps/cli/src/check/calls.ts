import type { Effect } from "@sayso/mandate";
import { meetsSandbox } from "@sayso/mandate/tools";
import {
  type Call,
  callTooLarge,
  decodeUtf8,
  hashCall,
  isJsonObject,
  LIMITS,
  parseJson,
  readCall,
  SaysoError,
} from "@sayso/protocol";

const NEWLINE = 0x0a;

/** The lines of a stream. One that is too long is dropped as it arrives, and given as null. */
export async function* callLines(input: AsyncIterable<Buffer>): AsyncGenerator<Uint8Array | null> {
  let pieces: Buffer[] = [];
  let length = 0;
  const add = (piece: Buffer): void => {
    length += piece.length;
    if (length <= LIMITS.messageBytes) pieces.push(piece);
  };
  const take = (): Uint8Array | null => {
    const line = length > LIMITS.messageBytes ? null : Buffer.concat(pieces);
    [pieces, length] = [[], 0];
    return line;
  };
  for await (const chunk of input) {
    let start = 0;
    for (let end = chunk.indexOf(NEWLINE); end !== -1; end = chunk.indexOf(NEWLINE, start)) {
      add(chunk.subarray(start, end));
      yield take();
      start = end + 1;
    }
    add(chunk.subarray(start));
  }
  if (length > 0) yield take();
}

export interface CallLine {
  call: Call;
  /** The decision that the line says the call should get. */
  expect?: Effect;
}

const DECISIONS: Effect[] = ["allow", "hold", "deny"];

/** Undefined for an empty line or a comment. With `sandbox`, the call is as `sayso run` would send it. */
export function readCallLine(line: Uint8Array | null, sandbox = false): CallLine | undefined {
  if (line === null) throw callTooLarge();
  const text = decodeUtf8(line).trim();
  if (/^($|#|\/\/)/.test(text)) return undefined;
  const value = parseJson(text);
  const { expect: written, ...rest } = isJsonObject(value) ? value : {};
  const expect = DECISIONS.find((decision) => typeof written === "string" && decision === written.trim().toLowerCase());
  if (written !== undefined && !expect) throw new SaysoError("invalid_call", '"expect" must be allow, hold or deny.');
  // The call may stand beside `expect`, or under `call` among fields of the line's own.
  const call = readCall(isJsonObject(value) ? (rest.tool === undefined && rest.call) || rest : value);
  if (sandbox && meetsSandbox(call)) call.context = { ...call.context, sandbox };
  // Hashing applies the limits of size and nesting that the service does.
  return { call: hashCall(call).call, expect };
}
