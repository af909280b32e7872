// Work that time makes necessary. It is done in short write jobs, between which calls are decided.
import { trimLedgers } from "./access/ledgers.ts";
import type { Core } from "./core.ts";
import { closeRequest } from "./requests/lifecycle.ts";

const REQUESTS_A_SLICE = 25;
const ATTEMPTS_A_SLICE = 1000;
/** A nonce that comes back later than this after its request ended is taken as a new call. */
const ATTEMPT_KEPT_MS = 30 * 24 * 3600 * 1000;

/** Ends requests on time even when nobody asks about them. Every reader checks the time too, so nothing depends on it. */
export async function expireRequests(core: Core): Promise<void> {
  const { stores, writer, clock } = core;
  while (!core.stopping.aborted && stores.requests.due(clock(), 1).length > 0) {
    await writer.write(() => {
      const now = clock();
      for (const request of stores.requests.due(now, REQUESTS_A_SLICE)) closeRequest(core, request, "expired", now);
    });
  }
}

export async function forgetWhatHasEnded(core: Core): Promise<void> {
  const { stores, writer, clock } = core;
  trimLedgers(core);
  await writer.write(() => {
    stores.people.deleteExpiredSignIns(clock());
    stores.links.deleteExpired(clock());
  });
  for (let next: number | undefined = 0; next !== undefined; ) {
    const from: number = next;
    next = await writer.write(() =>
      stores.requests.deleteAttemptsClosedBefore(clock() - ATTEMPT_KEPT_MS, from, ATTEMPTS_A_SLICE),
    );
  }
}
