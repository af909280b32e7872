import { SaysoError } from "@sayso/protocol";
import type { Transactions } from "../stores/transactions.ts";

const LARGEST_BATCH = 256;
const MOST_GATHERING_TURNS = 4;

interface Job {
  lane: string;
  run(): unknown;
  resolve(result: unknown): void;
  reject(error: unknown): void;
}

export function shuttingDown(): SaysoError {
  return new SaysoError("shutting_down", "The service is stopping. Ask again in a moment.");
}

/** A job threw after it had written, so the transaction cannot be kept. */
class SpoiledBatch {
  readonly job: Job;
  readonly error: unknown;

  constructor(job: Job, error: unknown) {
    this.job = job;
    this.error = error;
  }
}

/**
 * The one way to write. Jobs that arrive together share a transaction and a sync, and none is answered before both.
 * A job is synchronous, and may run again if a neighbour spoils the batch: what must happen once goes in `afterCommit`.
 */
export class Writer {
  /** Why the newest batch could not be stored, until one is. */
  failure: Error | undefined;
  private readonly transactions: Transactions;
  private readonly onError: (error: unknown) => void;
  private readonly lanes = new Map<string, Job[]>();
  private readonly sealers: (() => void)[] = [];
  private readonly forgetters: (() => void)[] = [];
  private effects: (() => void)[] | undefined;
  private scheduled = false;
  private arrivals = 0;
  private isClosed = false;

  constructor(transactions: Transactions, onError: (error: unknown) => void) {
    this.transactions = transactions;
    this.onError = onError;
  }

  /** Lanes take turns, so that one agent's flood cannot hold up the rest. */
  write<Result>(run: () => Result, lane = ""): Promise<Result> {
    if (this.isClosed) return Promise.reject(shuttingDown());
    return new Promise((resolve, reject) => {
      this.jobsIn(lane).push({ lane, run, resolve, reject });
      this.schedule();
    });
  }

  /** From within a job: runs once the job is durable, in the order of these calls. */
  afterCommit(effect: () => void): void {
    if (!this.effects) throw new Error("afterCommit was called outside a write job.");
    this.effects.push(effect);
  }

  /** Runs last in every transaction. */
  beforeEachCommit(seal: () => void): void {
    this.sealers.push(seal);
  }

  /** Runs whenever what is held in memory may no longer match the database. */
  onStale(forget: () => void): void {
    this.forgetters.push(forget);
  }

  /** Finishes the queued jobs, and refuses any later one. */
  close(): void {
    this.isClosed = true;
    while (this.lanes.size > 0) this.flush(this.takeBatch());
  }

  private jobsIn(lane: string): Job[] {
    const jobs = this.lanes.get(lane) ?? [];
    this.lanes.set(lane, jobs);
    return jobs;
  }

  private schedule(): void {
    this.arrivals++;
    if (this.scheduled) return;
    this.scheduled = true;
    setImmediate(() => this.gather(1, MOST_GATHERING_TURNS));
  }

  /** While jobs keep arriving, they are given another turn of the event loop to join. A lone job waits for nothing. */
  private gather(arrivalsBefore: number, turnsLeft: number): void {
    const { arrivals } = this;
    if (arrivals > arrivalsBefore && arrivals < LARGEST_BATCH && turnsLeft > 0) {
      setImmediate(() => this.gather(arrivals, turnsLeft - 1));
      return;
    }
    this.scheduled = false;
    this.arrivals = 0;
    if (this.lanes.size > 0) this.flush(this.takeBatch());
    if (this.lanes.size > 0) this.schedule();
  }

  private takeBatch(): Job[] {
    const share = Math.ceil(LARGEST_BATCH / this.lanes.size);
    const batch: Job[] = [];
    for (const [lane, jobs] of this.lanes) {
      batch.push(...jobs.splice(0, share));
      if (jobs.length === 0) this.lanes.delete(lane);
    }
    return batch;
  }

  private flush(batch: Job[]): void {
    const effects: (() => void)[] = [];
    this.effects = effects;
    try {
      if (this.transactions.begin().changedElsewhere) this.forget();
      const rowsBefore = this.transactions.rowsChanged();
      for (const job of batch) this.run(job, effects);
      for (const seal of this.sealers) seal();
      this.transactions.commit();
      if (this.failure && this.transactions.rowsChanged() > rowsBefore) this.failure = undefined;
    } catch (error) {
      this.abandon(batch, error);
      return;
    } finally {
      this.effects = undefined;
    }
    for (const effect of effects) {
      try {
        effect();
      } catch (error) {
        this.onError(error);
      }
    }
  }

  private run(job: Job, effects: (() => void)[]): void {
    const rowsBefore = this.transactions.rowsChanged();
    const effectsBefore = effects.length;
    try {
      const result = job.run();
      effects.push(() => job.resolve(result));
    } catch (error) {
      if (this.transactions.storageFailure(error)) throw error;
      if (this.transactions.rowsChanged() !== rowsBefore) throw new SpoiledBatch(job, error);
      effects.length = effectsBefore;
      effects.push(() => job.reject(error));
    }
  }

  private abandon(batch: Job[], error: unknown): void {
    this.transactions.rollback();
    this.forget();
    if (error instanceof SpoiledBatch) {
      error.job.reject(error.error);
      for (const job of batch.toReversed()) if (job !== error.job) this.jobsIn(job.lane).unshift(job);
      return;
    }
    const failure = this.transactions.storageFailure(error) ?? (error as Error);
    if (failure.message !== this.failure?.message) this.onError(failure);
    this.failure = failure;
    for (const job of batch) job.reject(failure);
  }

  private forget(): void {
    for (const forget of this.forgetters) forget();
  }
}
