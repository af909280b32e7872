import { setTimeout as sleep } from "node:timers/promises";
import { LIMITS } from "@sayso/protocol";
import { Inquiry } from "./inquiry.ts";
import type { Parts } from "./parts.ts";
import type { AskOptions, CallInput, HeldAs } from "./question.ts";
import { cancelled, type Ruling, refusalFor, stillPending } from "./ruling.ts";
import { hasCode, mayPass, silent, wentUnanswered } from "./service/failures.ts";

const SHORTEST_DEADLINE_MS = 3000;
/** The last poll ends this early, so that an approval claimed at its very end can still be verified. */
const MARGIN_MS = 1000;
/** Long enough to ride out a restart. A call that is already held waits for the service until its deadline. */
const OUTAGE_MS = 5000;
const SHORTEST_POLL_MS = 100;

/** Asks until there is a ruling, the caller leaves or the time is up. */
export async function hold(parts: Parts, call: CallInput, options: AskOptions): Promise<Ruling> {
  const holdMs = Math.min(options.holdSeconds * 1000 || 0, 2 ** 31 - 1);
  const deadlineMs = Math.max(holdMs, SHORTEST_DEADLINE_MS);
  const waitUntil = performance.now() + Math.min(holdMs, deadlineMs - MARGIN_MS);
  const ending = new AbortController();
  const end = (): void => ending.abort();
  const timer = setTimeout(end, deadlineMs);
  options.signal?.addEventListener("abort", end);
  let inquiry: Inquiry | undefined;
  let held: HeldAs | undefined;
  let outage: { error: unknown; since: number; tries: number } | undefined;
  try {
    options.signal?.throwIfAborted();
    inquiry = new Inquiry(parts, call, options.nonce, ending.signal);
    for (;;) {
      const started = performance.now();
      // The first question does not wait, so that the caller learns of the hold and its link at once.
      const waitMs = held ? Math.min(Math.max(waitUntil - started, 0), LIMITS.pollSeconds * 1000) : 0;
      let ruling: Ruling;
      try {
        ruling = await inquiry.ask(Math.ceil(waitMs) / 1000);
      } catch (error) {
        // Once it has held the call, the address is known to be Sayso's.
        if (!(held ? wentUnanswered(error) : mayPass(error))) throw error;
        outage = { error, since: outage?.since ?? performance.now(), tries: (outage?.tries ?? 0) + 1 };
        if (!held && performance.now() - outage.since > OUTAGE_MS) throw error;
        await sleep(retryPauseMs(outage.tries), undefined, { signal: ending.signal });
        continue;
      }
      outage = undefined;
      if (ruling.run || ruling.code !== "pending" || !ruling.request) return ruling;
      if (ruling.request.id !== held?.id) options.onHold?.(ruling.request);
      held = ruling.request;
      if (waitUntil - performance.now() < SHORTEST_POLL_MS) return ruling;
      if (waitMs > 0 && performance.now() - started < SHORTEST_POLL_MS) await sleep(SHORTEST_POLL_MS);
    }
  } catch (error) {
    if (ending.signal.aborted || wentUnanswered(error) || hasCode(error, "history_rewritten")) inquiry?.abandon();
    if (options.signal?.aborted) return cancelled(held);
    if (ending.signal.aborted && held && !outage) return stillPending(held);
    if (ending.signal.aborted) return refusalFor(outage?.error ?? silent(parts.service.url), held);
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
