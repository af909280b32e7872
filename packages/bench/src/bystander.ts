import { setTimeout as sleep } from "node:timers/promises";
import type { TestAgent } from "@sayso/testkit";
import { type Figure, timed } from "./figures.ts";

const ECHO = { server: "everything", tool: "echo", arguments: { message: "hello" } };
const LONGEST_WAIT_MS = 250;

/** How long another agent's calls take during some work. They come on a timetable, so that no stall is missed. */
export async function waitsDuring(bystander: TestAgent, work: () => Promise<unknown>): Promise<number[]> {
  let isOver = false;
  const working = work().finally(() => {
    isOver = true;
  });
  const waits: Promise<number>[] = [];
  do {
    waits.push(timed(() => bystander.decide(ECHO)));
    await Promise.race([sleep(10), working]);
  } while (!isOver);
  await working;
  return Promise.all(waits);
}

export function withinLimit(measure: string, milliseconds: number, limit: number): Figure {
  const ours = `${milliseconds.toFixed(0)} ms`;
  return { measure, ours, beside: `${limit} ms`, ratio: milliseconds / limit, target: { must: 1 } };
}

export function longestWait(during: string, waits: number[]): Figure {
  return withinLimit(`Another agent's longest wait ${during}`, Math.max(...waits), LONGEST_WAIT_MS);
}
