import { perService, type Service } from "../service.ts";
import { emptyWriteAheadLog } from "./disk-store.ts";
import { eraseOlderThan } from "./erase.ts";
import { readKeepDays } from "./store.ts";

const SWEEP_MS = 3600 * 1000;
const RETRY_MS = 5000;

const retriesOf = perService<{ timer?: NodeJS.Timeout }>(() => ({}));

/** An erased call is zeroed, but older copies of its page stay in the write-ahead log until that is emptied. */
export function scrub(service: Service): boolean {
  const retries = retriesOf(service);
  clearTimeout(retries.timer);
  if (service.stopping.aborted) return false;
  try {
    if (emptyWriteAheadLog(service.db)) return true;
  } catch (err) {
    service.logger.debug({ err }, "The write-ahead log could not be emptied");
  }
  retries.timer = setTimeout(() => scrub(service), RETRY_MS).unref();
  return false;
}

export async function applyRetention(service: Service): Promise<void> {
  try {
    const keepDays = readKeepDays(service.db);
    if (keepDays !== null && (await eraseOlderThan(service, keepDays, null)) > 0) scrub(service);
  } catch (err) {
    service.logger.warn({ err }, "Old arguments could not be erased");
  }
}

export function startRetention(service: Service): void {
  // The last run may have ended between an erasure and its scrub.
  scrub(service);
  void applyRetention(service);
  const timer = setInterval(() => applyRetention(service), SWEEP_MS).unref();
  service.stopping.addEventListener("abort", () => clearInterval(timer));
}
