import type { IncomingMessage } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import type { Send } from "../messages/message.ts";
import { isEventStream, readEvents } from "./body.ts";
import { type Endpoint, type Headers, Undelivered } from "./endpoint.ts";

const MOST_FRUITLESS_TRIES = 5;
const LONGEST_PAUSE_MS = 30_000;

export interface Following {
  endpoint: Endpoint;
  headers: Headers;
  signal: AbortSignal;
  deliver: Send;
  caughtUp(): Promise<unknown> | undefined;
}

/** An event stream that is picked up again with GET where it broke. That repeats no request. */
export class Follower {
  private readonly following: Following;
  private lastEventId: string | undefined;
  private retryMs = 1000;
  private fruitless = 0;

  constructor(following: Following) {
    this.following = following;
  }

  /** Reads a request's stream, and resumes it for as long as an answer is missing and the server lets us. */
  async answers(first: IncomingMessage, missing: () => boolean, resumable: boolean): Promise<void> {
    await this.read(first);
    while (missing() && resumable && this.lastEventId && this.fruitless < MOST_FRUITLESS_TRIES) {
      await sleep(this.retryMs, undefined, { signal: this.following.signal });
      if (!(await this.reopen())) return;
    }
  }

  /** The stream on which the server speaks unasked, until it says that it has none. */
  async announcements(): Promise<void> {
    while (await this.reopen()) {
      const pause = Math.min(this.retryMs * 2 ** this.fruitless, LONGEST_PAUSE_MS);
      await sleep(pause, undefined, { signal: this.following.signal });
    }
  }

  private async reopen(): Promise<boolean> {
    const { endpoint, headers, signal } = this.following;
    const from: Headers = this.lastEventId ? { "last-event-id": this.lastEventId } : {};
    this.fruitless++;
    const response = await endpoint
      .send("GET", { ...headers, ...from, accept: "text/event-stream" }, undefined, signal)
      .catch(() => undefined);
    if (response && isEventStream(response)) {
      await this.read(response);
      return true;
    }
    response?.destroy();
    return !signal.aborted && (response?.statusCode ?? 500) >= 500;
  }

  private async read(response: IncomingMessage): Promise<void> {
    await readEvents(response, {
      event: ({ id }, message) => {
        this.fruitless = 0;
        this.lastEventId = id ?? this.lastEventId;
        if (message) this.following.deliver(message);
      },
      retry: (milliseconds) => {
        this.retryMs = Math.min(Math.max(milliseconds, 10), LONGEST_PAUSE_MS);
      },
      caughtUp: this.following.caughtUp,
    }).catch((error) => {
      if (error instanceof Undelivered) throw error;
    });
  }
}
