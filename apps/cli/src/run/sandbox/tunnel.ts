// Many connections over one inherited socket, since no socket file can be opened in the sandbox. HTTP/2 keeps a slow
// one from holding up the others.
import { connect, createServer } from "node:http2";
import type { Duplex } from "node:stream";

/** The launcher opens connections on the first, and the keeper on the second. */
export const INWARD_FD = 3;
export const OUTWARD_FD = 4;

const WINDOW_BYTES = 2 ** 20;
const settings = { initialWindowSize: WINDOW_BYTES };

export function tunnelThrough(socket: Duplex): (purpose: string) => Duplex {
  const session = connect("http://sandbox", { createConnection: () => socket, settings }).on("error", () => {});
  session.on("connect", () => session.setLocalWindowSize(16 * WINDOW_BYTES));
  return (purpose) => session.request({ ":method": "POST", ":path": `/${purpose}` }).on("error", () => {});
}

export function acceptThrough(socket: Duplex, accept: (purpose: string, connection: Duplex) => void): void {
  createServer({ settings })
    .on("stream", (stream, headers) => {
      stream.on("error", () => {}).respond();
      accept(String(headers[":path"]).slice(1), stream);
    })
    .emit("connection", socket);
}

export function splice(one: Duplex, other: Duplex): void {
  one.pipe(other).pipe(one);
  one.on("error", () => other.destroy()).on("close", () => other.end());
  other.on("error", () => one.destroy()).on("close", () => one.end());
}
