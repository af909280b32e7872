import { setImmediate as nextTurn } from "node:timers/promises";

const FIRST_WIDTH = 256;
const WIDEST = 32_768;
const TURN_MS = 4;

/**
 * Walks log indexes from `start` to `end`, up or down, in ranges that each take a few milliseconds to search.
 * Decisions go on between them, so that no search keeps an agent waiting.
 */
export async function* slices(start: number, end: number): AsyncGenerator<[low: number, high: number]> {
  const step = start <= end ? 1 : -1;
  let width = FIRST_WIDTH;
  for (let near = start; (end - near) * step >= 0; ) {
    const far = near + step * Math.min(width - 1, Math.abs(end - near));
    const began = performance.now();
    yield [Math.min(near, far), Math.max(near, far)];
    width = performance.now() - began < TURN_MS ? Math.min(width * 2, WIDEST) : Math.ceil(width / 2);
    near = far + step;
    await nextTurn();
  }
}
