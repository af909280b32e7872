import type { Agent, request } from "node:http";
import type { Readable } from "node:stream";

export interface Outgoing {
  method: string;
  path: string;
  headers: Record<string, string>;
  body: string | undefined;
}

export interface Reply {
  status: number;
  contentType: string | undefined;
  location: string | undefined;
  body: Buffer;
}

export interface Listener {
  /** Reads a stream to its end, within the limit on an answer's size. */
  gather(stream: Readable, then: (bytes: Buffer) => void): void;
  replied(reply: Reply): void;
  broken(error: { code?: string; name: string }): void;
}

/** A way to get one request to the service. */
export interface Wire {
  send(outgoing: Outgoing, listener: Listener): { destroy(): void };
  close(): void;
}

/** Node's HTTP client, on kept-alive connections. */
export function pooledWire(url: string): Wire {
  // Loading TLS takes milliseconds, which a hook that talks plain HTTP would pay on every call.
  const client = process.getBuiltinModule(url.startsWith("https:") ? "node:https" : "node:http") as {
    Agent: typeof Agent;
    request: typeof request;
  };
  const agent = new client.Agent({ keepAlive: true, maxFreeSockets: 8, timeout: 30_000 });
  return {
    send: ({ method, path, headers, body }, { gather, replied, broken }) =>
      client
        .request(url + path, { method, headers, agent })
        .on("error", broken)
        .on("response", (response) => {
          const { statusCode: status = 0, headers } = response.on("error", broken);
          gather(response, (bytes) =>
            replied({ status, contentType: headers["content-type"], location: headers.location, body: bytes }),
          );
        })
        .end(body),
    close: () => agent.destroy(),
  };
}
