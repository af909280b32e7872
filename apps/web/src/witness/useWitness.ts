import { type UseQueryResult, useQuery } from "@tanstack/react-query";
import { type Observation, observe } from "./check.ts";

const RECHECK_MS = 60_000;

/** Looks on each visit, on each return to the page and once a minute, however busy the log is. */
export function useWitness(): UseQueryResult<Observation> {
  return useQuery({ queryKey: ["witness"], queryFn: observe, refetchInterval: RECHECK_MS });
}
