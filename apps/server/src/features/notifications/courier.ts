import { perService } from "../../core/core.ts";
import type { OutboxRow } from "../../stores/outbox.ts";
import { attempt, recordAttempt } from "./deliver.ts";
import { isReady, startAttempt } from "./outbox.ts";
import { LONGEST_RETRY_MS, nextAttempt, PACING_WINDOW_MS } from "./pacing.ts";
import { queueReminders } from "./reminders.ts";
import type { NotificationService } from "./service.ts";

/** Requests that open within one round travel together. */
const ROUND_MS = 1000;
const CHORES_MS = 60_000;

/** Empties the outbox in the background. Each destination has its own queue, so a slow one holds up no other. */
class Courier {
  private readonly service: NotificationService;
  private readonly queues = new Map<string, Promise<void>>();
  private choresAt = Number.NEGATIVE_INFINITY;

  constructor(service: NotificationService) {
    this.service = service;
  }

  start(): void {
    const timer = setInterval(() => this.round().catch((error) => this.report(error)), ROUND_MS).unref();
    this.service.stopping.addEventListener("abort", () => clearInterval(timer));
  }

  /** Resolves once all that is due now has been tried. */
  async round(): Promise<void> {
    const { service, queues } = this;
    if (Math.abs(service.clock() - this.choresAt) >= CHORES_MS) await this.doChores();
    const due = service.stores.outbox.due(service.clock(), LONGEST_RETRY_MS).filter((row) => isReady(service, row));
    for (const destinationId of new Set(due.map((row) => row.destinationId))) {
      if (queues.has(destinationId)) continue;
      const queue = this.serve(due.filter((row) => row.destinationId === destinationId))
        .catch((error) => this.report(error))
        .finally(() => queues.delete(destinationId));
      queues.set(destinationId, queue);
    }
    await Promise.all(queues.values());
  }

  private async doChores(): Promise<void> {
    const { service } = this;
    this.choresAt = service.clock();
    await service.writer.write(() => {
      service.stores.destinations.forgetEndedDevices();
      service.stores.outbox.deleteFinished(service.clock() - PACING_WINDOW_MS);
      queueReminders(service);
    });
  }

  private async serve(rows: OutboxRow[]): Promise<void> {
    const { service } = this;
    for (const waiting of rows) {
      // Stored first: when nothing can be written, nothing is sent, rather than the same thing in every round.
      const started = await service.writer.write(() => startAttempt(service, waiting));
      if (!started) continue;
      const { id, to, event, attempts } = started;
      const result = await attempt(service, to, event, id);
      if (service.stopping.aborted) return;
      await service.writer.write(() => {
        const dueAt = result.state === "failing" ? nextAttempt(attempts, result.retryAfter, service.clock()) : null;
        service.stores.outbox.update(id, { dueAt });
        recordAttempt(service, to, result);
      });
    }
  }

  private report(err: unknown): void {
    const { stopping, writer, logger } = this.service;
    // The writer reports its own failures.
    if (!stopping.aborted && err !== writer.failure) logger.error({ err }, "The outbox could not be read");
  }
}

export const courierOf = perService((service: NotificationService) => new Courier(service));
