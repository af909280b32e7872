import { setImmediate, setTimeout } from "node:timers/promises";
import { type Core, perService } from "../core.ts";
import { admit } from "./admission.ts";

const LARGEST_UNPACED_BYTES = 256 * 1024;
/** While small calls are about, large ones get a quarter of the time. */
const REST_PER_STALL = 3;
const RECENT_MS = 5000;

const paceOf = perService(() => ({ queue: Promise.resolve(), lastSmallAt: Number.NEGATIVE_INFINITY }));

/**
 * Reading, hashing and judging a large call stalls the process. So large messages take turns, with a rest after each
 * in which small ones are served. Gives a promise of this message's turn, or nothing if it may go at once.
 */
export function turnFor(core: Core, agentId: string, bytes: number): Promise<void> | undefined {
  const pace = paceOf(core);
  if (bytes <= LARGEST_UNPACED_BYTES) {
    pace.lastSmallAt = performance.now();
    return undefined;
  }
  const release = admit(core, agentId, bytes);
  const turn = pace.queue;
  pace.queue = turn.then(async () => {
    release();
    const start = performance.now();
    // By the next turn the message has been read, and its write is ahead of this empty one.
    await setImmediate();
    await core.writer.write(() => {}, agentId).catch(() => {});
    const stall = performance.now() - start;
    if (pace.lastSmallAt > start - RECENT_MS) await setTimeout(REST_PER_STALL * stall, undefined, { ref: false });
  });
  return turn;
}
