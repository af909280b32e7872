import type { Link, Page } from "@sayso/protocol/api";
import type { UseQueryResult } from "@tanstack/react-query";
import { useApi } from "../api/index.ts";

/** The open links that this person may confirm or cancel. */
export function useLinks(): UseQueryResult<Page<Link>> {
  return useApi<Page<Link>>("people", "/v1/links");
}
