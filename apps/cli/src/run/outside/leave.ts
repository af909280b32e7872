import { type Ending, STAYS_INSIDE, type Start, type Streams } from "../relay/runner.ts";

/** No command leaves the sandbox. */
export async function leave(_start: Start, _streams: Streams, _way: unknown): Promise<Ending> {
  return { code: STAYS_INSIDE };
}
