import type { Json, JsonObject } from "@sayso/protocol";
import { at, compose, type Message, rewrite, type Send } from "../messages/message.ts";

const EVERY_MS = 5000;
/** Progress must keep rising. Steps this small leave the tool's own numbers as they are. */
const STEP = 2 ** -20;

/** Progress notifications for one call: ours while it is held, then the server's. */
export class Progress {
  private readonly token: Json;
  private last: number | undefined;
  private timer: NodeJS.Timeout | undefined;

  constructor(token: Json) {
    this.token = token;
  }

  startWaiting(message: string, send: Send): void {
    const beat = (): void => {
      this.last = this.last === undefined ? 0 : this.last + STEP;
      const params = { progressToken: this.token, progress: this.last, message };
      send(compose({ jsonrpc: "2.0", method: "notifications/progress", params }));
    };
    this.stopWaiting();
    this.timer = setInterval(beat, EVERY_MS);
    beat();
  }

  stopWaiting(): void {
    clearInterval(this.timer);
  }

  keepRising(notification: Message): Message {
    const progress = at(notification.value, "params", "progress");
    if (this.last === undefined || typeof progress !== "number" || progress > this.last) return notification;
    const raised = this.last + STEP;
    this.last = raised;
    return rewrite(notification, (value) => {
      (value.params as JsonObject).progress = raised;
    });
  }
}
