import { useSearchParams } from "wouter";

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
