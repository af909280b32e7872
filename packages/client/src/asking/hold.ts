import { setTimeout as sleep } from "node:timers/promises";
import { LIMITS } from "@sayso/protocol";
import type { AskOptions, CallInput, HeldAs } from "../question.ts";
import { cancelled, type Ruling, refusalFor, stillPending } from "../ruling.ts";
import { isAbsence, mayPass, silent, wentUnanswered } from "../service/failures.ts";
import { Attempt, mayBeCollected } from "./attempt.ts";
import type { GateResources } from "./resources.ts";

/** The service has this long for its first answer, however short the wait for a person is. */
const FIRST_ANSWER_MS = 15_000;
const SHORTEST_HOLD_MS = 3000;
/** The last poll ends this early, so that an approval claimed at its very end can still be verified. */
const MARGIN_MS = 1000;
const SHORTEST_POLL_MS = 100;
/** How long a call that is not yet held keeps trying, within its hold. A held one tries until its hold ends. */
const RESTART_MS = 60_000;
const HICCUP_MS = 5000;

/** Asks until there is a ruling, the caller leaves or the time is up. */
export async function hold(resources: GateResources, call: CallInput, options: AskOptions): Promise<Ruling> {
  const wantedMs = Math.min(options.holdSeconds * 1000 || 0, 2 ** 31 - 1);
  const holdMs = Math.max(wantedMs, SHORTEST_HOLD_MS);
  const began = performance.now();
  const waitUntil = began + Math.min(wantedMs, holdMs - MARGIN_MS);
  const ending = new AbortController();
  const end = (): void => ending.abort();
  let timer = setTimeout(end, Math.max(holdMs, FIRST_ANSWER_MS));
  options.signal?.addEventListener("abort", end);
  let attempt: Attempt | undefined;
  let held: HeldAs | undefined;
  let outage: { error: unknown; since: number; tries: number } | undefined;
  try {
    options.signal?.throwIfAborted();
    attempt = new Attempt(resources, call, options, ending.signal);
    for (;;) {
      const started = performance.now();
      // The first question does not wait, so that the caller learns of the hold and its link at once.
      const waitMs = held ? Math.min(Math.max(waitUntil - started, 0), LIMITS.pollSeconds * 1000) : 0;
      let ruling: Ruling;
      try {
        ruling = await attempt.poll(waitMs);
      } catch (error) {
        // Once it has held the call, the address is known to be Sayso's.
        if (!(held ? wentUnanswered(error) : mayPass(error))) throw error;
        outage = { error, since: outage?.since ?? performance.now(), tries: (outage?.tries ?? 0) + 1 };
        const patienceMs = Math.min(holdMs, isAbsence(error) ? RESTART_MS : HICCUP_MS);
        if (!held && performance.now() - outage.since > patienceMs) throw error;
        await sleep(retryPauseMs(outage.tries), undefined, { signal: ending.signal });
        continue;
      }
      outage = undefined;
      if (ruling.run || ruling.code !== "pending" || !ruling.request) return ruling;
      if (ruling.request.id !== held?.id) options.onHold?.(ruling.request, attempt.call);
      held = ruling.request;
      if (waitUntil - performance.now() < SHORTEST_POLL_MS) return ruling;
      // From here on it is a person that the call waits for.
      clearTimeout(timer);
      timer = setTimeout(end, began + holdMs - performance.now());
      if (waitMs > 0 && performance.now() - started < SHORTEST_POLL_MS) await sleep(SHORTEST_POLL_MS);
    }
  } catch (error) {
    if (ending.signal.aborted || mayBeCollected(error)) attempt?.abandon();
    if (options.signal?.aborted) return cancelled(held);
    if (ending.signal.aborted && held && !outage) return stillPending(held);
    if (ending.signal.aborted) return refusalFor(outage?.error ?? silent(resources.service.url), held);
    return refusalFor(error, mayPass(error) ? held : undefined);
  } finally {
    clearTimeout(timer);
    options.signal?.removeEventListener("abort", end);
  }
}

/** At once for a connection that had merely gone stale; then spread out, so that waiters do not return as a herd. */
function retryPauseMs(tries: number): number {
  return tries === 1 ? 0 : Math.min(25 * 2 ** tries, 1000) * (0.5 + Math.random() / 2);
}
