import { type UseQueryResult, useQuery } from "@tanstack/react-query";
import { type Observation, observe } from "./check.ts";

const RECHECK_MS = 60_000;
const RETRY_MS = 5000;

/** Looks on each visit, on each return to the page and once a minute, however busy the log is. */
export function useWitness(): UseQueryResult<Observation> {
  return useQuery({
    queryKey: ["witness"],
    queryFn: observe,
    refetchInterval: ({ state }) => (state.data?.testimony.state === "unproved" ? RETRY_MS : RECHECK_MS),
  });
}
