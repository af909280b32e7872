// The HTTP+SSE transport of 2024-11-05. One stream carries all that the server says, and first names where to post.
import { type Message, partsOf, responseKeyOf, type Send } from "../messages/message.ts";
import { httpFailure, isEventStream, postFailure, readEvents } from "./body.ts";
import { type Endpoint, Undelivered, withinOrigin } from "./endpoint.ts";

export const OPEN_MS = 10_000;
const JSON_BODY = { "content-type": "application/json" };

export type Unanswered = Set<string | undefined>;

export interface Listener {
  endpoint: Endpoint;
  closing: AbortSignal;
  deliver: Send;
  caughtUp(): Promise<unknown> | undefined;
}

export class SessionGone extends Undelivered {}

/** One stream, which is also one session. */
export class SseSession {
  private readonly listener: Listener;
  private readonly line = new AbortController();
  private readonly waiting = new Set<{ awaited: Unanswered; deliver: Send; settle(error?: unknown): void }>();
  private postTo: URL | undefined;
  private gone = false;

  constructor(listener: Listener) {
    this.listener = listener;
  }

  get ended(): boolean {
    return this.gone || this.line.signal.aborted;
  }

  open(): Promise<void> {
    const { closing } = this.listener;
    const end = (): void => this.end();
    const timer = setTimeout(end, OPEN_MS);
    if (closing.aborted) end();
    closing.addEventListener("abort", end, { signal: this.line.signal });
    return new Promise<void>((resolve, reject) => {
      const unnamed = new Undelivered("The server's stream named no address to post to on its own origin.", false);
      this.read(resolve)
        .catch((error) => reject(error instanceof Undelivered ? new Undelivered(error.why, false) : unnamed))
        .finally(() => {
          reject(unnamed);
          this.end();
        });
    }).finally(() => clearTimeout(timer));
  }

  /** Resolves once `awaited` is empty, or the caller has hung up. */
  carry(message: Message, awaited: Unanswered, deliver: Send, signal: AbortSignal): Promise<void> {
    return new Promise((resolve, reject) => {
      signal.throwIfAborted();
      const settle = (error?: unknown): void => {
        this.waiting.delete(waiter);
        // Each other request must first learn whether it was taken.
        if (this.gone && this.waiting.size === 0) this.line.abort();
        if (error) reject(error);
        else resolve();
      };
      const waiter = { awaited, deliver, settle };
      this.waiting.add(waiter);
      signal.addEventListener("abort", () => settle(signal.reason));
      this.post(message, signal).then(() => awaited.size === 0 && settle(), settle);
    });
  }

  end(): void {
    this.line.abort();
    for (const { settle } of this.waiting)
      settle(new Undelivered("The server ended its stream without an answer.", true));
  }

  private async read(opened: () => void): Promise<void> {
    const { endpoint, caughtUp } = this.listener;
    const response = await endpoint.send("GET", { accept: "text/event-stream" }, undefined, this.line.signal);
    if (!isEventStream(response)) throw httpFailure(response, endpoint.url);
    await readEvents(response, {
      caughtUp,
      event: ({ event, data }, message) => {
        if (message && this.postTo) this.receive(message);
        if (event !== "endpoint") return;
        this.postTo = withinOrigin(endpoint.url, data);
        if (this.postTo) opened();
        else this.end();
      },
    });
  }

  private async post(message: Message, signal: AbortSignal): Promise<void> {
    const { endpoint } = this.listener;
    const response = await endpoint.send("POST", JSON_BODY, message.bytes, signal, this.postTo);
    const { statusCode = 500 } = response.resume();
    this.gone ||= statusCode === 404;
    if (statusCode === 404) throw new SessionGone("The server has lost its session (HTTP 404).", false);
    if (statusCode >= 300)
      throw await postFailure(response, endpoint, { message, headers: JSON_BODY, signal, to: this.postTo });
  }

  private receive(message: Message): void {
    const keys = partsOf(message).flatMap((part) => responseKeyOf(part) ?? []);
    const answered = [...this.waiting].filter(({ awaited }) => keys.filter((key) => awaited.delete(key)).length > 0);
    // An answer that nobody awaits is to a cancelled request, or to one of the proxy's own.
    if (keys.length === 0) this.listener.deliver(message);
    else answered[0]?.deliver(message);
    for (const { awaited, settle } of answered) if (awaited.size === 0) settle();
  }
}
