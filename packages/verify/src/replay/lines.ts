import { concatBytes, decodeUtf8, SaysoError } from "@sayso/protocol";
import { BadEntry, placed } from "./failure.ts";

const LINE_FEED = 0x0a;

/** Room for one decision's evidence: a call, its edit, a mandate and the passkey chain. */
export const LARGEST_DOCUMENT_BYTES = 64 * 2 ** 20;

export interface Line {
  number: number;
  text: string;
}

export type Chunks = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

/** Cuts at line feeds alone, and decodes only whole lines. The decoder drops a byte order mark. */
export async function* linesOf(chunks: Chunks): AsyncGenerator<Line> {
  let parts: Uint8Array[] = [];
  let length = 0;
  let number = 0;
  const take = (last: Uint8Array): Line => {
    const bytes = parts.length === 0 ? last : concatBytes(...parts, last);
    [parts, length, number] = [[], 0, number + 1];
    try {
      return { number, text: decodeUtf8(bytes).replace(/\r$/, "") };
    } catch (error) {
      throw placed(error, { line: number });
    }
  };
  for await (const chunk of chunks) {
    let start = 0;
    for (let end = chunk.indexOf(LINE_FEED); end !== -1; end = chunk.indexOf(LINE_FEED, start)) {
      yield take(chunk.subarray(start, end));
      start = end + 1;
    }
    parts.push(chunk.subarray(start));
    length += chunk.length - start;
    if (length > LARGEST_DOCUMENT_BYTES) throw new BadEntry(tooLarge(), { line: number + 1 });
  }
  if (length > 0) yield take(new Uint8Array());
}

export function tooLarge(): SaysoError {
  return new SaysoError(
    "too_large",
    `A line or document is over the limit of ${LARGEST_DOCUMENT_BYTES / 2 ** 20} MiB.`,
  );
}
