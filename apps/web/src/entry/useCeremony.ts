import { useMutation, useQuery } from "@tanstack/react-query";
import { useRef } from "react";
import { api, isSilence } from "../api/index.ts";
import { wasCancelled } from "../signing/passkey-errors.ts";

const FRESH_MS = 3 * 60_000;

interface Steps<Options, Made> {
  /** Where the prompt's options come from. */
  path: string;
  body: object;
  prefetch: boolean;
  prompt(options: Options): Promise<Made>;
  submit(made: Made): Promise<void>;
}

export interface Ceremony {
  start(): void;
  busy: boolean;
  cancelled: boolean;
  /** The service has not said whether it got the passkey's response. Starting again sends that same response. */
  unconfirmed: boolean;
  error: Error | null;
}

/** A passkey prompt before sign-in. Its options are fetched ahead, because Safari wants it to start with the tap. */
export function useCeremony<Options, Made>({ path, body, prefetch, prompt, submit }: Steps<Options, Made>): Ceremony {
  const isRunning = useRef(false);
  const unconfirmed = useRef<Made>(undefined);
  const attempt = useMutation({
    mutationFn: (started: Promise<void>) => started,
    // A challenge that reached the service is spent.
    onError: (error): void => void (wasCancelled(error) || options.refetch()),
    onSettled() {
      isRunning.current = false;
    },
  });
  const options = useQuery({
    queryKey: ["ceremony", path, body],
    queryFn: () => api.ask<Options>(path, body),
    enabled: prefetch && !attempt.isPending && !attempt.isSuccess,
    staleTime: FRESH_MS,
    refetchInterval: FRESH_MS,
    gcTime: 0,
  });

  async function promptAfresh(): Promise<Made> {
    const isFresh = options.isSuccess && !options.isFetching && Date.now() - options.dataUpdatedAt < FRESH_MS;
    const { data } = isFresh ? options : await options.refetch({ cancelRefetch: false, throwOnError: true });
    return prompt(data as Options);
  }

  async function run(): Promise<void> {
    const made = unconfirmed.current ?? (await promptAfresh());
    unconfirmed.current = undefined;
    try {
      await submit(made);
    } catch (error) {
      if (isSilence(error)) unconfirmed.current = made;
      throw error;
    }
  }

  const cancelled = wasCancelled(attempt.error);
  return {
    start() {
      if (isRunning.current) return;
      isRunning.current = true;
      attempt.mutate(run());
    },
    busy: attempt.isPending,
    cancelled,
    unconfirmed: unconfirmed.current !== undefined,
    error: cancelled ? null : attempt.error,
  };
}
