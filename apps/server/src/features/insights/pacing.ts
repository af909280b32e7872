import { setImmediate } from "node:timers/promises";
import { SaysoError } from "@sayso/protocol";

const SLICE_MS = 0.5;

let lastTurn: Promise<void> = Promise.resolve();

/** Jobs queue for turns of the event loop, so that ten at once delay a decision no more than one. */
function nextTurn(): Promise<void> {
  lastTurn = lastTurn.then(() => setImmediate());
  return lastTurn;
}

/** Works through a long sequence in short slices, between which the service decides calls. */
export async function inSlices<Item>(
  items: Iterable<Item>,
  signal: AbortSignal,
  visit: (item: Item) => void,
): Promise<void> {
  let sliceEnd = performance.now() + SLICE_MS;
  for (const item of items) {
    visit(item);
    if (performance.now() < sliceEnd) continue;
    await nextTurn();
    if (signal.aborted) throw new SaysoError("shutting_down", "The service stopped before this was worked out.");
    sliceEnd = performance.now() + SLICE_MS;
  }
}
