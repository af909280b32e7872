// Which agents the list shows, and in what order.
import type { Agent, AgentVerdicts } from "@sayso/protocol/api";
import { useMemo } from "react";
import { useApi } from "../api/index.ts";

/** How often an agent's calls were held or denied lately. */
export interface Stops {
  days: number;
  calls: number;
  stopped: number;
}

export function useStops(): Map<string, Stops> {
  const { data } = useApi<AgentVerdicts>(null, "/v1/overview/agents", { refetchInterval: 30_000 });
  return useMemo(() => {
    const { days = 0, items = [] } = data ?? {};
    return new Map(
      items.map(({ agentId, allowed, held, denied }) => [
        agentId,
        { days, calls: allowed + held + denied, stopped: held + denied },
      ]),
    );
  }, [data]);
}

export function clientOf({ clientVersion, languages }: Agent): string | null {
  if (clientVersion) return `Client ${clientVersion}`;
  return languages?.includes(2) === false ? "Old or other client" : null;
}

export function containmentOf({ contained }: Agent): string | null {
  return contained === null ? null : contained ? "Contained" : "Not contained";
}

/** Every word must occur in what the row says of the agent. */
export function matches(agent: Agent, search: string): boolean {
  const { id, name, labels, mandate, frozen } = agent;
  const facts = [
    id,
    name,
    ...labels,
    mandate?.name ?? "no mandate",
    clientOf(agent),
    frozen && "frozen",
    containmentOf(agent),
  ];
  const text = facts.filter(Boolean).join(" ").toLowerCase();
  return search
    .toLowerCase()
    .split(/\s+/)
    .every((word) => text.includes(word));
}

const NAMES = new Intl.Collator(undefined, { numeric: true });
const lastCall = ({ lastCallAt }: Agent): number => (lastCallAt ? Date.parse(lastCallAt) : 0);
const shareOf = (stops: Stops | undefined): number => (stops ? stops.stopped / stops.calls : -1);

interface Order {
  id: string;
  name: string;
  compare(a: Agent, b: Agent, stops: Map<string, Stops>): number;
}

const ORDERS: Order[] = [
  { id: "", name: "By name", compare: (a, b) => NAMES.compare(a.name, b.name) },
  { id: "recent", name: "Last seen", compare: (a, b) => lastCall(b) - lastCall(a) },
  { id: "quiet", name: "Longest silent", compare: (a, b) => lastCall(a) - lastCall(b) },
  {
    id: "stopped",
    name: "Most stopped",
    compare: (a, b, stops) => shareOf(stops.get(b.id)) - shareOf(stops.get(a.id)),
  },
  {
    id: "client",
    name: "Oldest client",
    compare: (a, b) =>
      Number(!a.languages) - Number(!b.languages) || NAMES.compare(a.clientVersion ?? "", b.clientVersion ?? ""),
  },
];

export const OTHER_ORDERS = ORDERS.slice(1);

export function sorted(agents: Agent[], order: string, stops: Map<string, Stops>): Agent[] {
  const { compare } = ORDERS.find(({ id }) => id === order) ?? (ORDERS[0] as Order);
  return agents.toSorted((a, b) => compare(a, b, stops));
}
