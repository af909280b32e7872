import { useSearchParams } from "wouter";
import { instantOf } from "./moments.ts";

const NAMES = ["q", "verdict", "agentId", "tool", "personId", "from", "to"] as const;

export type Filters = Record<(typeof NAMES)[number], string>;

/** The filters live in the address, so that a search can be linked to and survives the back button. */
export function useFilters(): [Filters, (change: Partial<Filters>) => void] {
  const [parameters, setParameters] = useSearchParams();
  const filters = Object.fromEntries(NAMES.map((name) => [name, parameters.get(name) ?? ""])) as Filters;
  const change = (changed: Partial<Filters>): void => {
    const all = { ...Object.fromEntries(new URLSearchParams(location.search)), ...changed };
    setParameters(
      Object.entries(all).filter(([, value]) => value !== ""),
      { replace: true },
    );
  };
  return [filters, change];
}

export const NO_FILTERS = Object.fromEntries(NAMES.map((name) => [name, ""])) as Filters;

/** The filters as the service takes them. A day in the address is the reader's own, from its start to its end. */
export function asQuery({ from, to, ...others }: Filters): Filters {
  return { ...others, from: instantOf(from, "start"), to: instantOf(to, "end") };
}
