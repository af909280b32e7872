import { type Agent, request as httpRequest, type IncomingMessage } from "node:http";
import { request as httpsRequest } from "node:https";
import { connectionsTo, whyUnreachable } from "@sayso/client";
import type { Loss } from "../gating/relay.ts";

/** Shorter than servers keep an idle connection: a call written to one that is closing could not be sent again. */
const IDLE_CONNECTION_MS = 2000;
const CONNECT_MS = 20_000;
const MOST_REDIRECTS = 5;
/** After these the request has not been acted on. A 302 or 303 may answer a POST that has. */
export const MOVED = [301, 307, 308];

export type Headers = Record<string, string>;

export class Undelivered extends Error implements Loss {
  readonly why: string;
  readonly mayHaveRun: boolean;

  constructor(why: string, mayHaveRun: boolean) {
    super(why);
    this.why = why;
    this.mayHaveRun = mayHaveRun;
  }
}

export function lossOf(error: unknown): Loss {
  return error instanceof Undelivered ? error : { why: "The connection to the server was cut.", mayHaveRun: true };
}

interface Outgoing {
  method: string;
  headers: Headers;
  body: Buffer | undefined;
  signal: AbortSignal;
}

function redirectWithinOrigin(from: URL, method: string, response: IncomingMessage): URL | undefined {
  const { statusCode = 0, headers } = response;
  const isFollowed = MOVED.includes(statusCode) || (method === "GET" && [302, 303].includes(statusCode));
  if (!isFollowed || !headers.location || !URL.canParse(headers.location, from.href)) return undefined;
  const to = Object.assign(new URL(headers.location, from), { username: from.username, password: from.password });
  return to.origin === from.origin ? to : undefined;
}

/** A remote server's address, with the user's headers. It never retries, and speaks to no other origin. */
export class Endpoint {
  private readonly url: URL;
  private readonly headers: Headers;
  private readonly secure: boolean;
  private readonly agent: Agent;

  constructor(url: URL, headers: Headers) {
    this.url = url;
    this.headers = { "user-agent": `sayso-mcp/${SAYSO_VERSION}`, ...headers };
    this.secure = url.protocol === "https:";
    this.agent = connectionsTo(url, { keepAlive: true, timeout: IDLE_CONNECTION_MS });
  }

  async send(
    method: string,
    headers: Headers,
    body: Buffer | undefined,
    signal: AbortSignal,
  ): Promise<IncomingMessage> {
    const outgoing = { method, headers: { ...headers, ...this.headers }, body, signal };
    let url = this.url;
    for (let redirects = 0; ; redirects++) {
      const response = await this.exchange(url, outgoing);
      const next = redirects < MOST_REDIRECTS ? redirectWithinOrigin(url, method, response) : undefined;
      if (!next) return response;
      response.resume();
      url = next;
    }
  }

  close(): void {
    this.agent.destroy();
  }

  private exchange(url: URL, { method, headers, body, signal }: Outgoing): Promise<IncomingMessage> {
    return new Promise((resolve, reject) => {
      const options = { method, headers, agent: this.agent };
      signal.throwIfAborted();
      const request = (this.secure ? httpsRequest : httpRequest)(url, options, resolve);
      let connected = false;
      const fail = (error: NodeJS.ErrnoException): void => {
        // Only the origin is named: a path or query may hold a token.
        const what = connected ? "cut the connection" : "cannot be reached";
        reject(new Undelivered(`The server at ${this.url.origin} ${what} (${whyUnreachable(error)}).`, connected));
        clearTimeout(timer);
        request.destroy();
      };
      const abort = (): void => fail(Object.assign(new Error(), { code: "ECANCELED" }));
      const timer = setTimeout(() => fail(Object.assign(new Error(), { code: "ETIMEDOUT" })), CONNECT_MS);
      const onConnected = (): void => {
        connected = true;
        clearTimeout(timer);
      };
      signal.addEventListener("abort", abort);
      request.on("socket", (socket) => {
        if (request.reusedSocket) onConnected();
        else socket.once(this.secure ? "secureConnect" : "connect", onConnected);
      });
      request.on("error", fail);
      request.on("close", () => {
        clearTimeout(timer);
        signal.removeEventListener("abort", abort);
      });
      request.end(body);
    });
  }
}
