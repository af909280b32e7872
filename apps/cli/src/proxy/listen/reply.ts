import { once } from "node:events";
import type { OutgoingHttpHeaders, ServerResponse } from "node:http";
import { at, errorMessage, type Message, RPC_ERROR } from "../messages/message.ts";

/** Clients and gateways give up on a response that stays silent for a minute. */
const KEEP_ALIVE_MS = 10_000;

export function answerWith(
  response: ServerResponse,
  status: number,
  { bytes }: Message,
  headers: OutgoingHttpHeaders = {},
): void {
  response.writeHead(status, { ...headers, "content-type": "application/json" }).end(bytes);
}

export function turnAway(response: ServerResponse, status: number, why: string, headers?: OutgoingHttpHeaders): void {
  answerWith(response, status, errorMessage(null, RPC_ERROR.invalidRequest, why), headers);
}

/** The modern revision ties some errors to a status. */
export function modernStatusOf({ value }: Message): number {
  const code = at(value, "error", "code");
  const { unknownMethod, headerMismatch, missingCapability, unsupportedVersion } = RPC_ERROR;
  if (code === unknownMethod) return 404;
  return code === headerMismatch || code === missingCapability || code === unsupportedVersion ? 400 : 200;
}

interface ReplyOptions {
  headers?: OutgoingHttpHeaders;
  /** Status and headers have to come from another server, however long it takes. */
  relayed?: boolean;
}

/** One HTTP response to a client: plain JSON if the answer is all there is to say, otherwise an event stream. */
export class Reply {
  readonly response: ServerResponse;
  private readonly headers: OutgoingHttpHeaders;
  private readonly keepAlive: NodeJS.Timeout;

  constructor(response: ServerResponse, { headers = {}, relayed = false }: ReplyOptions = {}) {
    this.response = response;
    this.headers = headers;
    this.keepAlive = setInterval(() => (relayed && !this.started) || this.write(": waiting\n\n"), KEEP_ALIVE_MS);
    response.on("close", () => clearInterval(this.keepAlive));
  }

  get started(): boolean {
    return this.response.headersSent;
  }

  get open(): boolean {
    return !this.response.writableEnded && !this.response.destroyed;
  }

  startStream(headers: OutgoingHttpHeaders = {}): void {
    if (this.started || !this.open) return;
    const stream = { "content-type": "text/event-stream", "cache-control": "no-cache", "x-accel-buffering": "no" };
    this.response.writeHead(200, { ...this.headers, ...headers, ...stream }).flushHeaders();
  }

  write(text: string | Buffer): void {
    this.startStream();
    if (this.open) this.response.write(text);
  }

  event({ bytes }: Message): void {
    this.write(Buffer.concat([Buffer.from("event: message\ndata: "), bytes, Buffer.from("\n\n")]));
  }

  /** Sends the last message. */
  finish(message: Message, status = 200, headers: OutgoingHttpHeaders = {}): void {
    if (!this.open) return;
    if (!this.started) answerWith(this.response, status, message, { ...this.headers, ...headers });
    else {
      this.event(message);
      this.end();
    }
  }

  end(): void {
    this.startStream();
    if (this.open) this.response.end();
  }

  caughtUp(signal: AbortSignal): Promise<unknown> | undefined {
    return this.response.writableNeedDrain ? once(this.response, "drain", { signal }) : undefined;
  }
}
