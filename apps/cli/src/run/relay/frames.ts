import { type Duplex, Writable } from "node:stream";

const KINDS = ["start", "wantInput", "stdin", "stdinEnd", "signal", "stdout", "stderr", "ending"] as const;
export type Kind = (typeof KINDS)[number];

const HEADER_BYTES = 5;
/** Linux takes about 2 MB of arguments and variables. */
const LONGEST_FRAME_BYTES = 8 * 2 ** 20;

/** A frame is one byte for its kind, four for its length, and its body. */
export function send(wire: Duplex, kind: Kind, body: Buffer | string = "", done?: () => void): void {
  const bytes = typeof body === "string" ? Buffer.from(body) : body;
  const header = Buffer.of(KINDS.indexOf(kind), 0, 0, 0, 0);
  header.writeUInt32BE(bytes.length, 1);
  if (wire.writable) wire.write(Buffer.concat([header, bytes]), () => done?.());
  else done?.();
}

export function frameWriter(wire: Duplex, kind: Kind): Writable {
  return new Writable({ write: (chunk: Buffer, _encoding, done) => send(wire, kind, chunk, done) });
}

/** Ends when the wire closes, however it does. Nothing is read ahead, so a slow reader slows the writer. */
export async function* framesOf(wire: Duplex): AsyncGenerator<{ kind: Kind; body: Buffer }> {
  let unread: Buffer = Buffer.alloc(0);
  try {
    for await (const chunk of wire.on("error", () => {})) {
      unread = unread.length > 0 ? Buffer.concat([unread, chunk]) : chunk;
      while (unread.length >= HEADER_BYTES) {
        const kind = KINDS[unread.readUInt8(0)];
        const end = HEADER_BYTES + unread.readUInt32BE(1);
        if (!kind || end > LONGEST_FRAME_BYTES) return;
        if (unread.length < end) break;
        yield { kind, body: unread.subarray(HEADER_BYTES, end) };
        unread = unread.subarray(end);
      }
    }
  } catch {
    // A broken wire is a closed one.
  }
}
