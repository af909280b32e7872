import type { VerdictCounts } from "@sayso/protocol/api";
import { perService } from "../../core/core.ts";
import { QUARTER_HOUR_MS, type QuarterTally } from "../../stores/insights.ts";
import { inSlices } from "./pacing.ts";
import type { InsightService } from "./service.ts";

const KEPT_MS = 32 * 86_400_000;

/** Verdicts by quarter of an hour, which every time zone's days are made of, and then by agent. */
export type Tallies = Map<number, Map<string, VerdictCounts>>;

const states = perService((): { tallies: Tallies; next: number } => ({ tallies: new Map(), next: 0 }));

export function noVerdicts(): VerdictCounts {
  return { allowed: 0, held: 0, denied: 0 };
}

export function addVerdicts(sum: VerdictCounts, { allowed, held, denied }: VerdictCounts): void {
  sum.allowed += allowed;
  sum.held += held;
  sum.denied += denied;
}

/** Decisions never change, so each is read once, when first wanted. Deciding a call pays nothing for this. */
export async function currentTallies(service: InsightService, signal: AbortSignal): Promise<Tallies> {
  const state = states(service);
  const since = service.clock() - KEPT_MS;
  const { first, last } = service.stores.insights.stretchSince(since);
  state.next = Math.max(state.next, first);

  function* uncounted(): Generator<QuarterTally[]> {
    while (state.next <= last) {
      const { tallies, next } = service.stores.insights.tallyFrom({ first: state.next, last });
      state.next = next;
      yield tallies;
    }
  }
  await inSlices(uncounted(), signal, (tallies) => {
    for (const tally of tallies) {
      const byAgent = state.tallies.get(tally.quarter) ?? new Map<string, VerdictCounts>();
      const counts = byAgent.get(tally.agentId) ?? noVerdicts();
      state.tallies.set(tally.quarter, byAgent.set(tally.agentId, counts));
      addVerdicts(counts, tally);
    }
  });
  for (const quarter of state.tallies.keys()) if (quarter * QUARTER_HOUR_MS < since) state.tallies.delete(quarter);
  return state.tallies;
}
