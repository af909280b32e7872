import { perService } from "../../core/core.ts";
import { eraseOlderThan } from "./erase.ts";
import type { RetentionService } from "./service.ts";

const SWEEP_MS = 3600 * 1000;
const RETRY_MS = 5000;

const retriesOf = perService<{ timer?: NodeJS.Timeout }>(() => ({}));

/** An erased call is zeroed, but older copies of its page stay in the write-ahead log until that is emptied. */
export function scrub(service: RetentionService): boolean {
  const retries = retriesOf(service);
  clearTimeout(retries.timer);
  if (service.stopping.aborted) return false;
  try {
    if (service.stores.retention.emptyWriteAheadLog()) return true;
  } catch (err) {
    service.logger.debug({ err }, "The write-ahead log could not be emptied");
  }
  retries.timer = setTimeout(() => scrub(service), RETRY_MS).unref();
  return false;
}

export async function applyRetention(service: RetentionService): Promise<void> {
  try {
    const keepDays = service.stores.retention.readKeepDays();
    if (keepDays === null) return;
    await eraseOlderThan(service, keepDays, null);
    scrub(service);
  } catch (err) {
    service.logger.warn({ err }, "Old arguments could not be erased");
  }
}

export function startRetention(service: RetentionService): void {
  // The last run may have ended between an erasure and its scrub.
  scrub(service);
  void applyRetention(service);
  const timer = setInterval(() => applyRetention(service), SWEEP_MS).unref();
  service.stopping.addEventListener("abort", () => clearInterval(timer));
}
