import { type Call, callTooLarge, decodeUtf8, hashCall, LIMITS, parseJson, readCall } from "@sayso/protocol";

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

/** Undefined for an empty line or a comment. */
export function readCallLine(line: Uint8Array | null): Call | undefined {
  if (line === null) throw callTooLarge();
  const text = decodeUtf8(line).trim();
  if (/^($|#|\/\/)/.test(text)) return undefined;
  // Hashing applies the limits of size and nesting that the service does.
  return hashCall(readCall(parseJson(text))).call;
}
