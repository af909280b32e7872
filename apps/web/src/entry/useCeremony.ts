import { useMutation, useQuery } from "@tanstack/react-query";
import { api } from "../api/index.ts";
import { wasCancelled } from "../signing/passkey-errors.ts";

const FRESH_MS = 3 * 60_000;

export interface Ceremony {
  start(): void;
  busy: boolean;
  cancelled: boolean;
  error: Error | null;
}

/** A passkey prompt before sign-in. Its options are fetched ahead, because Safari wants it to start with the tap. */
export function useCeremony<Options>(
  path: string,
  body: object,
  prefetch: boolean,
  run: (options: Options) => Promise<void>,
): Ceremony {
  const attempt = useMutation({
    mutationFn: (started: Promise<void>) => started,
    // A challenge that reached the service is spent.
    onError: (error): void => void (wasCancelled(error) || options.refetch()),
  });
  const options = useQuery({
    queryKey: ["ceremony", path, body],
    queryFn: () => api.ask<Options>(path, body),
    enabled: prefetch && !attempt.isPending,
    staleTime: FRESH_MS,
    refetchInterval: FRESH_MS,
    gcTime: 0,
  });
  async function prompt(): Promise<void> {
    const isFresh = options.data && !options.isFetching && Date.now() - options.dataUpdatedAt < FRESH_MS;
    const { data } = isFresh ? options : await options.refetch({ cancelRefetch: false, throwOnError: true });
    await run(data as Options);
  }
  const cancelled = wasCancelled(attempt.error);
  return {
    start: () => attempt.mutate(prompt()),
    busy: attempt.isPending,
    cancelled,
    error: cancelled ? null : attempt.error,
  };
}
