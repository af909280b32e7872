import { LIMITS, type Outcome, type OutcomeReport } from "@sayso/protocol";
import { mayPass } from "./failures.ts";
import type { Service } from "./service.ts";

const GATHER_MS = 250;
const RETRY_MS = 2000;
const SEND_MS = 1500;
const MOST_KEPT = 10 * LIMITS.outcomesPerReport;

/** Outcomes on their way to the service. They inform people and permit nothing, so losing one blocks no call. */
export class Outcomes {
  private readonly service: Service;
  private queue: OutcomeReport["outcomes"] = [];
  private timer: NodeJS.Timeout | undefined;
  private sending: Promise<void> | undefined;
  private closed = false;
  private sentAt = Number.NEGATIVE_INFINITY;

  constructor(service: Service) {
    this.service = service;
  }

  add(nonce: string, outcome: Outcome): void {
    if (this.closed || this.queue.length >= MOST_KEPT) return;
    this.queue.push({ nonce, outcome });
    // Only a burst is gathered, since a client may kill this process right after its last call.
    this.timer ??= setTimeout(() => this.flush(), Math.max(this.sentAt + GATHER_MS - performance.now(), 0));
  }

  async close(): Promise<void> {
    this.closed = true;
    await this.flush();
  }

  /** Sends what is waiting now. */
  flush(): Promise<void> {
    clearTimeout(this.timer);
    this.timer = undefined;
    this.sending ??= this.sendAll().finally(() => {
      this.sending = undefined;
      if (this.queue.length > 0 && !this.closed) this.timer ??= setTimeout(() => this.flush(), RETRY_MS).unref();
    });
    return this.sending;
  }

  private async sendAll(): Promise<void> {
    // What arrives during a send waits for its own timer, unless there will be none.
    do {
      const outcomes = this.queue.splice(0, LIMITS.outcomesPerReport);
      if (outcomes.length === 0) return;
      this.sentAt = performance.now();
      try {
        await this.service.report({ outcomes }, SEND_MS);
      } catch (error) {
        if (mayPass(error)) this.queue = [...outcomes, ...this.queue];
        return;
      }
    } while (this.closed || !this.timer || this.queue.length >= LIMITS.outcomesPerReport);
  }
}
