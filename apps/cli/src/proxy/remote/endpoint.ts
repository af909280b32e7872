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

const HARMLESS = Buffer.from('{"jsonrpc":"2.0","id":"sayso-check","method":"tools/list"}');
const MIRRORS_BODY = /^mcp-(method|name|param-)/;

export const POST_HEADERS = { "content-type": "application/json", accept: "application/json, text/event-stream" };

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

/** A bearer token that can be replaced. */
export interface Credentials {
  current(): Promise<string | undefined>;
  replace(stale: string): Promise<string | undefined>;
}

interface Outgoing {
  method: string;
  headers: Headers;
  body: Buffer | undefined;
  signal: AbortSignal;
}

export function withinOrigin(from: URL, address: string): URL | undefined {
  if (!URL.canParse(address, from.href)) return undefined;
  const to = Object.assign(new URL(address, from), { username: from.username, password: from.password });
  return to.origin === from.origin ? to : undefined;
}

function redirectWithinOrigin(from: URL, method: string, response: IncomingMessage): URL | undefined {
  const { statusCode = 0, headers } = response;
  const isFollowed = MOVED.includes(statusCode) || (method === "GET" && [302, 303].includes(statusCode));
  return isFollowed && headers.location ? withinOrigin(from, headers.location) : undefined;
}

/** A remote server's address, with the user's headers. It speaks to no other origin, and repeats only a request that was turned away for its token. */
export class Endpoint {
  readonly url: URL;
  private readonly headers: Headers;
  private readonly secure: boolean;
  private readonly agent: Agent;
  private readonly credentials: Credentials | undefined;
  /** A token that was refused when new. The fault is then elsewhere, and another would not mend it. */
  private futile: string | undefined;

  constructor(url: URL, headers: Headers, credentials?: Credentials) {
    this.url = url;
    this.credentials = headers.authorization || url.username || url.password ? undefined : credentials;
    this.headers = { "user-agent": `sayso-mcp/${SAYSO_VERSION}`, ...headers };
    this.secure = url.protocol === "https:";
    this.agent = connectionsTo(url, { keepAlive: true, timeout: IDLE_CONNECTION_MS });
  }

  async send(
    method: string,
    headers: Headers,
    body: Buffer | undefined,
    signal: AbortSignal,
    to = this.url,
  ): Promise<IncomingMessage> {
    const signed = (token?: string): Headers => (token ? { ...headers, authorization: `Bearer ${token}` } : headers);
    const token = headers.authorization ? undefined : await this.credentials?.current();
    const response = await this.follow(to, { method, headers: signed(token), body, signal });
    if (response.statusCode !== 401) this.futile = undefined;
    if (response.statusCode !== 401 || !token || token === this.futile) return response;
    const isRepeatable = method !== "POST" || (await this.refusesAll(401, signed(token), signal, to));
    const renewed = await this.credentials?.replace(token).catch((error) => {
      response.destroy();
      throw error;
    });
    if (!renewed || !isRepeatable) return response;
    response.resume();
    const second = await this.follow(to, { method, headers: signed(renewed), body, signal });
    if (second.statusCode === 401) this.futile = renewed;
    return second;
  }

  /** Sends a request that changes nothing, to learn the status and headers of its answer. */
  async knock(sent: Headers, signal: AbortSignal, to = this.url): Promise<IncomingMessage> {
    const token = sent.authorization ? undefined : await this.credentials?.current();
    const kept = Object.fromEntries(Object.entries(sent).filter(([name]) => !MIRRORS_BODY.test(name)));
    const headers = { ...POST_HEADERS, ...kept, ...(token && { authorization: `Bearer ${token}` }) };
    return (await this.follow(to, { method: "POST", headers, body: HARMLESS, signal })).destroy();
  }

  /** A tool that has run may pass on a refusal of its own, and then the server still takes other requests. */
  async refusesAll(status: number, sent: Headers, signal: AbortSignal, to = this.url): Promise<boolean> {
    return (await this.knock(sent, signal, to).catch(() => undefined))?.statusCode === status;
  }

  close(): void {
    this.agent.destroy();
  }

  private async follow(first: URL, request: Outgoing): Promise<IncomingMessage> {
    const outgoing = { ...request, headers: { ...request.headers, ...this.headers } };
    let url = first;
    for (let redirects = 0; ; redirects++) {
      const response = await this.exchange(url, outgoing);
      const next = redirects < MOST_REDIRECTS ? redirectWithinOrigin(url, request.method, response) : undefined;
      if (!next) return response;
      response.resume();
      url = next;
    }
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
