import { setTimeout as sleep } from "node:timers/promises";
import type { VerdictCounts } from "@sayso/protocol/api";
import { perService } from "../../core/core.ts";
import { QUARTER_HOUR_MS, type QuarterTally } from "../../stores/insights.ts";
import { inSlices } from "./pacing.ts";
import { DAY_MS } from "./periods.ts";
import type { InsightService } from "./service.ts";

const COUNT_EVERY_MS = 60_000;
const KEPT_MS = 32 * DAY_MS;

/** Verdicts by quarter of an hour, which every time zone's days are made of, and then by agent. */
export type Tallies = Map<number, Map<string, VerdictCounts>>;

interface State {
  tallies: Tallies;
  next: number;
  /** One copy of each agent's id, since a fleet's tallies hold it thousands of times. */
  ids: Map<string, string>;
}

const states = perService((): State => ({ tallies: new Map(), next: 0, ids: new Map() }));

export function noVerdicts(): VerdictCounts {
  return { allowed: 0, held: 0, denied: 0 };
}

export function addVerdicts(sum: VerdictCounts, { allowed, held, denied }: VerdictCounts): void {
  sum.allowed += allowed;
  sum.held += held;
  sum.denied += denied;
}

/** Decisions never change, so each is read once. Deciding a call never waits for this. */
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
      const agentId = state.ids.get(tally.agentId) ?? tally.agentId;
      state.ids.set(agentId, agentId);
      const counts = byAgent.get(agentId) ?? noVerdicts();
      state.tallies.set(tally.quarter, byAgent.set(agentId, counts));
      addVerdicts(counts, tally);
    }
  });
  for (const quarter of state.tallies.keys()) if (quarter * QUARTER_HOUR_MS < since) state.tallies.delete(quarter);
  return state.tallies;
}

/** Each agent's verdicts between two moments, to the quarter of an hour. */
export async function verdictsByAgent(
  tallies: Tallies,
  [from, until]: [number, number],
  signal: AbortSignal,
): Promise<Map<string, VerdictCounts>> {
  const sums = new Map<string, VerdictCounts>();
  await inSlices(tallies, signal, ([quarter, byAgent]) => {
    const end = (quarter + 1) * QUARTER_HOUR_MS;
    if (end <= from || end > until) return;
    for (const [agentId, tally] of byAgent) {
      const sum = sums.get(agentId) ?? noVerdicts();
      if (!sums.has(agentId)) sums.set(agentId, sum);
      addVerdicts(sum, tally);
    }
  });
  return sums;
}

/** Counts ahead, so that the first page after a start, or after a busy night, does not have a long log to read. */
export async function keepTalliesCurrent(service: InsightService): Promise<void> {
  const { stopping, logger } = service;
  while (!stopping.aborted) {
    await currentTallies(service, stopping).catch((err) => logger.debug({ err }, "Verdicts were not counted"));
    await sleep(COUNT_EVERY_MS, 0, { signal: stopping }).catch(() => {});
  }
}
