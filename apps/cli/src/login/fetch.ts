import { buffer } from "node:stream/consumers";
import type { FetchLike } from "@modelcontextprotocol/client";
import { isLoopback } from "@sayso/client";
import { SaysoError } from "@sayso/protocol";
import { readBody } from "../proxy/remote/body.ts";
import { Endpoint } from "../proxy/remote/endpoint.ts";

export const ANSWER_MS = 30_000;
const LARGEST_ANSWER = 2 ** 20;

/** The server chooses these addresses, so one elsewhere may not point at this machine. */
export function requireSafe(address: URL, server: URL): void {
  const isSafe = isLoopback(address.hostname)
    ? isLoopback(server.hostname) && /^https?:$/.test(address.protocol)
    : address.protocol === "https:";
  if (isSafe) return;
  const message = `The sign-in would use ${address.protocol}//${address.host}. It needs HTTPS, and may use this machine only for a server on it.`;
  throw new SaysoError("login_failed", message);
}

/** The SDK's requests, sent as the proxy sends its own: Node's `fetch` knows nothing of HTTPS_PROXY. */
export function fetchFor(server: URL): FetchLike {
  return async (address, init) => {
    const request = new Request(address, init);
    const url = new URL(request.url);
    requireSafe(url, server);
    const endpoint = new Endpoint(url, {});
    try {
      const body = request.body ? await buffer(request.body) : undefined;
      const signal = AbortSignal.timeout(ANSWER_MS);
      const response = await endpoint.send(request.method, Object.fromEntries(request.headers), body, signal);
      const bytes = await readBody(response, LARGEST_ANSWER);
      const headers = { "content-type": response.headers["content-type"] ?? "" };
      return new Response(bytes.length > 0 ? bytes.toString() : null, { status: response.statusCode, headers });
    } finally {
      endpoint.close();
    }
  };
}
