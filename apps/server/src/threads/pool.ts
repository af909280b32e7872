import { Worker } from "node:worker_threads";
import { SaysoError } from "@sayso/protocol";
import { FairQueue } from "../core/scheduling/fair-queue.ts";
import type { Task, Threads } from "../core/scheduling/threads.ts";
import { shuttingDown } from "../core/scheduling/writer.ts";
import type { Order, Reply } from "./orders.ts";

/** Each may hold a parsed call of twenty times the largest text, so memory bounds them, not cores. */
const MOST_THREADS = 3;
const IDLE_MS = 30_000;

interface Job {
  lane: string;
  order: Order;
  check: (() => void) | undefined;
  resolve(result: never): void;
  reject(error: unknown): void;
}

interface Thread {
  worker: Worker;
  job?: Job;
  retirement?: NodeJS.Timeout;
}

/** Worker threads, started when there is work and ended when there has been none for a while. */
export class ThreadPool implements Threads {
  private readonly program: string;
  private readonly stopping: AbortSignal;
  private readonly queue = new FairQueue<Job>();
  private threads: Thread[] = [];

  constructor(program: string, stopping: AbortSignal) {
    this.program = program;
    this.stopping = stopping;
    stopping.addEventListener("abort", () => {
      for (let job = this.queue.take(); job; job = this.queue.take()) job.reject(shuttingDown());
      for (const thread of this.threads) this.end(thread, shuttingDown());
    });
  }

  run<Input, Result>(lane: string, { name }: Task<Input, Result>, input: Input, check?: () => void): Promise<Result> {
    if (this.stopping.aborted) return Promise.reject(shuttingDown());
    return new Promise((resolve, reject) => {
      this.queue.push({ lane, order: { name, input }, check, resolve, reject });
      this.assign();
    });
  }

  private assign(): void {
    const idle = this.threads.find(({ job }) => !job);
    if (!idle && this.threads.length === MOST_THREADS) return;
    const job = this.nextJob();
    if (!job) return;
    const thread = idle ?? this.start();
    clearTimeout(thread.retirement);
    thread.job = job;
    thread.worker.postMessage(job.order);
  }

  private nextJob(): Job | undefined {
    for (;;) {
      const job = this.queue.take((lane) => this.threads.some((thread) => thread.job?.lane === lane));
      try {
        job?.check?.();
        return job;
      } catch (error) {
        job?.reject(error);
      }
    }
  }

  private start(): Thread {
    const thread: Thread = { worker: new Worker(this.program) };
    thread.worker.on("message", (reply: Reply) => this.finish(thread, reply));
    thread.worker.on("error", (error) => this.end(thread, error));
    this.threads.push(thread);
    return thread;
  }

  private finish(thread: Thread, reply: Reply): void {
    if ("result" in reply) thread.job?.resolve(reply.result as never);
    else thread.job?.reject(new SaysoError(reply.code, reply.message, { faults: reply.faults }));
    thread.job = undefined;
    thread.retirement = setTimeout(() => this.end(thread), IDLE_MS).unref();
    this.assign();
  }

  private end(thread: Thread, error?: unknown): void {
    this.threads = this.threads.filter((other) => other !== thread);
    thread.job?.reject(error);
    void thread.worker.terminate();
    this.assign();
  }
}

/** For a service that no agent calls, such as a host command's. */
export const ownThread: Threads = { run: async (_lane, task, input) => task.run(input) };
