// For a process that asks once, loading Node's HTTP client and resolving "localhost" cost a fifth of its life.
// HTTP/1.0 needs neither: the reply is never chunked, and ends with the connection.
import { connect } from "node:net";
import { pooledWire, type Reply, type Wire } from "./wire.ts";

const END_OF_HEAD = "\r\n\r\n";

/** `undefined` if the reply was cut short, or is not HTTP. */
function parseReply(bytes: Buffer): Reply | undefined {
  const end = bytes.indexOf(END_OF_HEAD);
  const [statusLine = "", ...lines] = bytes.toString("latin1", 0, Math.max(end, 0)).split("\r\n");
  const header = (name: string): string | undefined =>
    lines
      .find((line) => line.toLowerCase().startsWith(`${name}:`))
      ?.slice(name.length + 1)
      .trim();
  const body = bytes.subarray(end + END_OF_HEAD.length);
  if (!statusLine.startsWith("HTTP/1.") || body.length < Number(header("content-length"))) return undefined;
  const status = Number(statusLine.split(" ")[1]);
  return { status, contentType: header("content-type"), location: header("location"), body };
}

/** A connection for each request, if the service is on this machine and speaks plain HTTP. */
export function loopbackWire(url: string): Wire | undefined {
  const { protocol, host, hostname, port, pathname } = new URL(url);
  if (protocol !== "http:" || (hostname !== "localhost" && hostname !== "127.0.0.1")) return undefined;
  let fallback: Wire | undefined;
  return {
    send(outgoing, listener) {
      const { method, path, body = "" } = outgoing;
      const headers = { host, "content-length": Buffer.byteLength(body), ...outgoing.headers };
      const lines = Object.entries(headers).map(([name, value]) => `\r\n${name}: ${value}`);
      const socket = connect({ host: "127.0.0.1", port: Number(port || 80), noDelay: true });
      let current: { destroy(): void } = socket;
      socket.on("error", (error: NodeJS.ErrnoException) => {
        if (error.syscall !== "connect") return listener.broken(error);
        // Nothing was sent, and "localhost" may have another address.
        fallback ??= pooledWire(url);
        current = fallback.send(outgoing, listener);
      });
      listener.gather(socket, (bytes) => {
        const reply = parseReply(bytes);
        socket.destroy();
        if (reply) listener.replied(reply);
        else listener.broken({ name: "no whole reply" });
      });
      socket.write(
        `${method} ${pathname === "/" ? "" : pathname}${path} HTTP/1.0${lines.join("")}${END_OF_HEAD}${body}`,
      );
      return { destroy: () => current.destroy() };
    },
    close: () => fallback?.close(),
  };
}
