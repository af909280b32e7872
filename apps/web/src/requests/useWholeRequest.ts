import type { HeldRequest } from "@sayso/protocol/api";
import { useQuery } from "@tanstack/react-query";
import { api, useApi } from "../api/index.ts";

interface WholeRequest {
  data: HeldRequest | undefined;
  error: Error | null;
  refetch(): unknown;
}

/** A request with its calls. Its state is followed live, while a large call is fetched only once. */
export function useWholeRequest(id: string): WholeRequest {
  const path = `/v1/requests/${encodeURIComponent(id)}`;
  // Structural sharing would drop an argument named __proto__.
  const state = useApi<HeldRequest>("requests", `${path}?largeCall=omit`, { structuralSharing: false });
  const calls = useQuery({
    queryKey: ["calls", path, state.data?.edit?.callHash],
    queryFn: ({ signal }) => api.get<HeldRequest>(path, signal),
    enabled: state.data?.callOmitted === true,
    staleTime: Number.POSITIVE_INFINITY,
    structuralSharing: false,
    gcTime: 0,
  });
  if (!state.data?.callOmitted) return state;
  const { data, error, refetch } = calls;
  return { data: data && { ...state.data, call: data.call, edit: data.edit, callOmitted: false }, error, refetch };
}
