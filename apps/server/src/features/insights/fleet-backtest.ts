import type { Mandate } from "@sayso/mandate";
import type { Backtest, CallGroup, FleetBacktest } from "@sayso/protocol/api";
import { type AgentState, agentState } from "../../core/access/agent-state.ts";
import { laterTurn } from "../../core/scheduling/turns.ts";
import { shuttingDown } from "../../core/scheduling/writer.ts";
import { backtest, HISTORY_DAYS } from "./backtest.ts";
import { mergeGroups } from "./call-group.ts";
import { DAY_MS } from "./periods.ts";
import type { InsightService } from "./service.ts";
import { currentTallies, verdictsByAgent } from "./tallies.ts";

/** A person waits for the result, so a busy fleet is tried on fewer days, though on one at least. */
const MOST_CALLS = 30_000;

async function daysToTry(service: InsightService, agentIds: string[], signal: AbortSignal): Promise<number> {
  const tallies = await currentTallies(service, signal);
  const now = service.clock();
  let calls = 0;
  for (let days = 1; days <= HISTORY_DAYS; days++) {
    const until = days === 1 ? Number.POSITIVE_INFINITY : now - (days - 1) * DAY_MS;
    const byAgent = await verdictsByAgent(tallies, [now - days * DAY_MS, until], signal);
    for (const { allowed, held, denied } of agentIds.flatMap((id) => byAgent.get(id) ?? []))
      calls += allowed + held + denied;
    if (calls > MOST_CALLS) return Math.max(days - 1, 1);
  }
  return HISTORY_DAYS;
}

/** Every part of a backtest is a count, a group of calls, or an object of those. */
function sumOf<Part>(parts: Part[]): Part {
  const [first] = parts;
  if (typeof first === "number") return (parts as number[]).reduce((sum, count) => sum + count) as Part;
  if ("tools" in (first as object)) return mergeGroups(parts as CallGroup[]) as Part;
  const names = Object.keys(first as object) as (keyof Part)[];
  return Object.fromEntries(names.map((name) => [name, sumOf(parts.map((part) => part[name]))])) as Part;
}

/** Each agent is tried by itself, since each has its own mandate today and its own limits tomorrow. */
export async function fleetBacktest(
  service: InsightService,
  agentIds: string[],
  draft: Mandate,
  signal: AbortSignal,
): Promise<FleetBacktest> {
  for (const id of agentIds) service.stores.agents.get(id);
  const days = await daysToTry(service, agentIds, signal);
  const results: Omit<Backtest, "budgets">[] = [];
  const agents: FleetBacktest["agents"] = [];
  for (const id of agentIds) {
    await laterTurn();
    if (signal.aborted) throw shuttingDown();
    const { budgets: _, ...result } = await backtest(
      service,
      agentState(service, id) as AgentState,
      draft,
      signal,
      days,
    );
    const changes = {
      newlyAllowed: result.newlyAllowed.count,
      newlyHeld: result.newlyHeld.count,
      newlyDenied: result.newlyDenied.count,
    };
    results.push(result);
    if (Object.values(changes).some((count) => count > 0)) agents.push({ id, ...changes });
  }
  return { ...sumOf(results), days, agents };
}
