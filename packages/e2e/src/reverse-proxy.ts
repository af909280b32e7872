import { once } from "node:events";
import { type IncomingMessage, type RequestOptions, request } from "node:http";
import { createServer } from "node:https";
import type { AddressInfo } from "node:net";
import type { Duplex } from "node:stream";
import { pipeline } from "node:stream/promises";
import { makeCertificate } from "./certificate.ts";

export interface ReverseProxy {
  url: string;
  /** The certificate that a browser must trust. */
  authority: string;
  stop(): void;
}

/** HTTPS under a name of its own, on loopback, in front of a service. Like nginx by default, it rewrites `Host`. */
export async function startReverseProxy(name: string, upstream: string): Promise<ReverseProxy> {
  const { key, cert, authority } = await makeCertificate(name);
  const optionsFor = ({ method, url, headers }: IncomingMessage): RequestOptions => ({
    method,
    path: url,
    headers: { ...headers, host: new URL(upstream).host, "x-forwarded-proto": "https" },
  });
  const server = createServer({ key, cert }, (incoming, outgoing) => {
    const forwarded = request(upstream, optionsFor(incoming), (answer) => {
      pipeline(answer, outgoing.writeHead(answer.statusCode ?? 502, answer.headers)).catch(() => answer.destroy());
    });
    incoming.pipe(
      forwarded.on("error", () =>
        outgoing.headersSent ? outgoing.destroy() : outgoing.writeHead(502).end("Bad gateway"),
      ),
    );
  });
  server.on("upgrade", (incoming: IncomingMessage, client: Duplex) => {
    const close = (): void => void client.destroy();
    client.on("error", close);
    request(upstream, optionsFor(incoming))
      .on("upgrade", ({ headers }, service, head) => {
        const lines = Object.entries(headers).map(([field, value]) => `${field}: ${value}\r\n`);
        client.write(`HTTP/1.1 101 Switching Protocols\r\n${lines.join("")}\r\n`);
        client.write(head);
        pipeline(client, service, client).then(close, close);
      })
      .on("response", close)
      .on("error", close)
      .end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `https://${name}:${(server.address() as AddressInfo).port}`,
    authority,
    stop: () => server.close().closeAllConnections(),
  };
}
