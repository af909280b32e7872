import { parentPort } from "node:worker_threads";
import { SaysoError } from "@sayso/protocol";
import type { Task } from "../core/scheduling/threads.ts";

export interface Order {
  name: string;
  input: unknown;
}

export type Reply = { result: unknown } | Pick<SaysoError, "code" | "message" | "faults">;

/** A worker thread's side of the pool. An unexpected error ends the thread, and fails its one job. */
export function takeOrders(tasks: Task<never, unknown>[]): void {
  const byName = new Map(tasks.map((task) => [task.name, task]));
  const carryOut = ({ name, input }: Order): Reply => {
    try {
      return { result: (byName.get(name) as Task<unknown, unknown>).run(input) };
    } catch (error) {
      if (error instanceof SaysoError) return { code: error.code, message: error.message, faults: error.faults };
      throw error;
    }
  };
  parentPort?.on("message", (order: Order) => parentPort?.postMessage(carryOut(order)));
}
