import type { Loss } from "./gating/relay.ts";
import type { Message, Send } from "./messages/message.ts";

export interface UpstreamEvents {
  message: Send;
  /** The request with this key will get no answer. */
  lost(key: string | undefined, loss: Loss): void;
  /** Nothing more will come. */
  ended(why: string, exitCode: number): void;
}

/** The real server, as a stream of messages each way. */
export interface Upstream {
  send(message: Message): void;
  /** Stops reading from the server while the client is behind. */
  setPaused(paused: boolean): void;
  /** Gives the server this long to finish by itself. A later call may shorten it. */
  stop(graceMs: number): void;
}

export type Connect = (events: UpstreamEvents) => Upstream;
