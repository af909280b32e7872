import { forgetAgentState } from "../agents/state.ts";
import { deleteExpiredLinks } from "../enrolment/store.ts";
import { deleteExpiredSignIns } from "../people/store.ts";
import { closeRequest } from "../requests/lifecycle.ts";
import { deleteAttemptsClosedBefore, dueRequests } from "../requests/store.ts";
import type { Service } from "../service.ts";

const SWEEP_MS = 1000;
const TIDY_MS = 3600 * 1000;
/** A nonce that comes back later than this after its request ended is taken as a new call. */
const ATTEMPT_KEPT_MS = 30 * 24 * 3600 * 1000;

/** Ends requests on time even when nobody asks about them. Every reader checks the time too, so nothing depends on it. */
export function startSweeps(service: Service): void {
  const { db, clock } = service;
  repeat(
    service,
    SWEEP_MS,
    () => dueRequests(db, clock()).length > 0,
    () => {
      const now = clock();
      for (const request of dueRequests(db, now)) closeRequest(service, request, "expired", now);
    },
  );
  repeat(
    service,
    TIDY_MS,
    () => true,
    () => {
      deleteAttemptsClosedBefore(db, clock() - ATTEMPT_KEPT_MS);
      deleteExpiredSignIns(db, clock());
      deleteExpiredLinks(db, clock());
      // Ledgers are loaded again without the charges that have left their windows.
      forgetAgentState(service, null);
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
