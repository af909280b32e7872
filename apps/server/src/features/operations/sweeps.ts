import { trimLedgers } from "../../core/access/ledgers.ts";
import { closeRequest } from "../../core/requests/lifecycle.ts";
import type { Service } from "../../service.ts";

const SWEEP_MS = 1000;
const TIDY_MS = 3600 * 1000;
/** A nonce that comes back later than this after its request ended is taken as a new call. */
const ATTEMPT_KEPT_MS = 30 * 24 * 3600 * 1000;

/** Ends requests on time even when nobody asks about them. Every reader checks the time too, so nothing depends on it. */
export function startSweeps(service: Service): void {
  const { stores, clock } = service;
  repeat(
    service,
    SWEEP_MS,
    () => stores.requests.due(clock()).length > 0,
    () => {
      const now = clock();
      for (const request of stores.requests.due(now)) closeRequest(service, request, "expired", now);
    },
  );
  repeat(
    service,
    TIDY_MS,
    () => true,
    () => {
      stores.requests.deleteAttemptsClosedBefore(clock() - ATTEMPT_KEPT_MS);
      stores.people.deleteExpiredSignIns(clock());
      stores.links.deleteExpired(clock());
      trimLedgers(service);
    },
  );
}

function repeat(
  { writer, logger, stopping }: Service,
  interval: number,
  isNeeded: () => boolean,
  job: () => void,
): void {
  const run = async (): Promise<void> => (isNeeded() ? writer.write(job) : undefined);
  const timer = setInterval(() => run().catch((err) => logger.debug({ err }, "A sweep failed")), interval).unref();
  stopping.addEventListener("abort", () => clearInterval(timer));
}
