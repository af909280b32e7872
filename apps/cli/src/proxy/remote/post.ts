import type { IncomingMessage } from "node:http";
import { isJsonObject, type JsonObject } from "@sayso/protocol";
import {
  at,
  compose,
  type Message,
  modernVersionOf,
  partsOf,
  readServerMessage,
  requestKeyOf,
  responseKeyOf,
} from "../messages/message.ts";
import { TOOLS_CALL } from "../messages/screen.ts";
import { isEventStream, postFailure, readBody, wantsSignIn } from "./body.ts";
import { type Headers, POST_HEADERS, Undelivered } from "./endpoint.ts";
import { encodeHeaders, mirroredFields } from "./mirrored-headers.ts";
import type { Session } from "./session.ts";
import type { Sse } from "./sse.ts";
import type { Listener } from "./sse-session.ts";
import { Follower } from "./streams.ts";
import { askOver, type ToolSchemas } from "./tool-schemas.ts";

const LINGER_MS = 500;
const REFUSED_BY_SSE = [400, 404, 405];

/** What all the posts to one server share. */
export interface Link extends Listener {
  session: Session;
  sse: Sse;
  schemas: ToolSchemas;
  /** Opens the session's stream of announcements. */
  listen(): void;
}

/** One message's trip to a remote server. It is sent a second time only if its session was refused. */
export class Post {
  readonly modern: boolean;
  private readonly link: Link;
  private readonly message: Message;
  private readonly method: unknown;
  private readonly awaited: Set<string | undefined>;
  private readonly line = new AbortController();

  constructor(link: Link, message: Message) {
    this.link = link;
    this.message = message;
    this.method = at(message.value, "method");
    this.modern = modernVersionOf(message.value) !== undefined;
    this.awaited = new Set(partsOf(message).flatMap((part) => requestKeyOf(part) ?? []));
  }

  awaits(key: string): boolean {
    return this.awaited.has(key);
  }

  hangUp(): void {
    this.line.abort();
  }

  /** Rejects if a request in the message is left without an answer. */
  async send(mayRenew = true): Promise<void> {
    const { endpoint, session, sse, closing } = this.link;
    const { signal } = this.line;
    if (sse.inUse) return sse.carry(this.message, this.awaited, signal);
    const headers = { ...POST_HEADERS, ...(await this.headers()) } as Headers;
    const response = await endpoint.send("POST", headers, this.message.bytes, signal);
    if (isEventStream(response)) return this.follow(response, headers);
    const body = await readBody(response);
    const mayBeOlder = this.method === "initialize" && REFUSED_BY_SSE.includes(response.statusCode ?? 0);
    if (mayBeOlder && (await sse.detect())) return this.send();
    const sessionId = headers["mcp-session-id"];
    if (mayRenew && sessionId !== undefined && (await session.wasRefused(headers, response, body, signal))) {
      if (await session.renew(sessionId, closing)) this.link.listen();
      return this.send(false);
    }
    const accepted = (response.statusCode ?? 500) < 300;
    // This needs the proxy's own advice, since the client can no longer sign in for it.
    const answer = wantsSignIn(response) ? undefined : readServerMessage(body);
    if (answer && (accepted || this.awaited.size > 0)) this.receive(this.withOurId(answer), response);
    if (this.awaited.size > 0 || !(accepted || answer))
      throw await postFailure(response, endpoint, { message: this.message, headers, signal });
    if (this.method === "notifications/initialized") this.link.listen();
  }

  private async headers(): Promise<Headers> {
    if (!this.modern) return this.method === "initialize" ? {} : this.link.session.headers;
    const request = this.message.value as JsonObject;
    const ask = askOver(this.link.endpoint, {}, this.line.signal);
    const params = this.method === TOOLS_CALL && (await this.link.schemas.mirroredParams(request, ask));
    return encodeHeaders({ ...mirroredFields(request), ...params });
  }

  private async follow(response: IncomingMessage, headers: Headers): Promise<void> {
    const { "content-type": _, ...sessionHeaders } = headers;
    let lingering: NodeJS.Timeout | undefined;
    const deliver = (message: Message): void => {
      this.receive(message, response);
      // A server may leave the stream open after its answer.
      if (this.awaited.size === 0) lingering ??= setTimeout(() => this.hangUp(), LINGER_MS);
    };
    const follower = new Follower({ ...this.link, headers: sessionHeaders, signal: this.line.signal, deliver });
    await follower.answers(response, () => this.awaited.size > 0, !this.modern).finally(() => clearTimeout(lingering));
    if (this.awaited.size > 0) throw new Undelivered("The server ended its stream without an answer.", true);
  }

  /** An error about the HTTP request as a whole has no id, and a client on stdio would go on waiting. */
  private withOurId(answer: Message): Message {
    const { value } = this.message;
    const error = at(answer.value, "error");
    if (Array.isArray(value) || !isJsonObject(error) || this.awaited.has(responseKeyOf(answer.value as JsonObject)))
      return answer;
    return compose({ jsonrpc: "2.0", id: value.id ?? null, error });
  }

  private receive(message: Message, response: IncomingMessage): void {
    for (const part of partsOf(message)) {
      if (!this.awaited.delete(responseKeyOf(part))) continue;
      if (this.method === "initialize") this.link.session.begin(this.message, response, message);
      if (this.method === "tools/list" && this.modern) this.link.schemas.learn(part);
    }
    this.link.deliver(message);
  }
}
