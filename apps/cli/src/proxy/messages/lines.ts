import type { Writable } from "node:stream";
import { Skimmer } from "./skimmer.ts";

const LINE_FEED = 0x0a;
const END_OF_LINE = Buffer.of(LINE_FEED);
const LARGEST_COPIED = 64 * 1024;

export interface LineHandlers {
  /** Without its line feed. */
  line(bytes: Buffer): void;
  /** A line past the limit, of which only the outermost JSON level was kept. */
  tooLong(outline: unknown): void;
}

/** Cuts bytes at 0x0A and nowhere else, so that neither a split character nor U+2028 can tear a message. */
export class LineReader {
  private readonly limit: number;
  private readonly handlers: LineHandlers;
  private pieces: Buffer[] = [];
  private length = 0;
  private overflow: Skimmer | undefined;

  constructor(limit: number, handlers: LineHandlers) {
    this.limit = limit;
    this.handlers = handlers;
  }

  push(chunk: Buffer): void {
    let start = 0;
    for (let end = chunk.indexOf(LINE_FEED); end !== -1; end = chunk.indexOf(LINE_FEED, start)) {
      this.gather(chunk.subarray(start, end));
      this.deliver();
      start = end + 1;
    }
    if (start < chunk.length) this.gather(chunk.subarray(start));
  }

  /** Delivers a last line that has no line feed. */
  end(): void {
    if (this.length > 0) this.deliver();
  }

  private gather(piece: Buffer): void {
    this.pieces.push(piece);
    this.length += piece.length;
    if (this.length <= this.limit) return;
    this.overflow ??= new Skimmer();
    for (const gathered of this.pieces.splice(0)) this.overflow.add(gathered);
  }

  private deliver(): void {
    const { pieces, overflow } = this;
    this.pieces = [];
    this.length = 0;
    this.overflow = undefined;
    if (overflow) this.handlers.tooLong(overflow.outline());
    else this.handlers.line(pieces.length === 1 ? (pieces[0] as Buffer) : Buffer.concat(pieces));
  }
}

/** False when the reader is behind, as `Writable.write` has it. */
export function writeLine(stream: Writable, bytes: Buffer): boolean {
  if (bytes.length <= LARGEST_COPIED) return stream.write(Buffer.concat([bytes, END_OF_LINE]));
  stream.write(bytes);
  return stream.write(END_OF_LINE);
}

/**
 * In valid JSON a raw line break can only be spacing, and becomes a space. Left in, it would let one message
 * be read as several: Python's line reader also cuts at a lone carriage return.
 */
export function onOneLine(json: Buffer): Buffer {
  const firstReturn = json.indexOf(0x0d);
  if (!json.includes(LINE_FEED) && (firstReturn === -1 || firstReturn === json.length - 1)) return json;
  return json.map((byte) => (byte === LINE_FEED || byte === 0x0d ? 0x20 : byte)) as Buffer;
}
