import { SaysoError } from "@sayso/protocol";
import type { Transactions } from "../../stores/transactions.ts";
import { FairQueue } from "./fair-queue.ts";
import { inLaterTurn } from "./turns.ts";

const LARGEST_BATCH = 256;
/** A batch takes no further job after this long, since nothing else is served until it ends. */
const LONGEST_BATCH_MS = 20;
const MOST_GATHERING_TURNS = 4;
/** A lane's turn is a stretch of time. With one job each, a lane of quick jobs would fall behind one of slow jobs. */
const LONGEST_LANE_TURN_MS = 5;
const MOST_JOBS_PER_LANE_TURN = 32;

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
  private readonly longestBatchMs: number;
  private readonly queue = new FairQueue<Job>();
  private readonly sealers: (() => void)[] = [];
  private readonly forgetters: (() => void)[] = [];
  private effects: (() => void)[] | undefined;
  private scheduled = false;
  private arrivals = 0;
  private isClosed = false;

  constructor(transactions: Transactions, onError: (error: unknown) => void, longestBatchMs = LONGEST_BATCH_MS) {
    this.transactions = transactions;
    this.onError = onError;
    this.longestBatchMs = longestBatchMs;
  }

  /** Lanes take turns, so that one agent's flood cannot hold up the rest. */
  write<Result>(run: () => Result, lane = ""): Promise<Result> {
    if (this.isClosed) return Promise.reject(shuttingDown());
    return new Promise((resolve, reject) => {
      this.queue.push({ lane, run, resolve, reject });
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
    while (!this.queue.isEmpty) this.flush();
  }

  private schedule(): void {
    this.arrivals++;
    if (this.scheduled) return;
    this.scheduled = true;
    inLaterTurn(() => this.gather(1, MOST_GATHERING_TURNS));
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
    if (!this.queue.isEmpty) this.flush();
    if (!this.queue.isEmpty) this.schedule();
  }

  private fill(batch: Job[], run: (job: Job) => void): void {
    const deadline = performance.now() + this.longestBatchMs;
    for (const job of this.jobsInTurn()) {
      batch.push(job);
      run(job);
      if (batch.length === LARGEST_BATCH || performance.now() >= deadline) return;
    }
  }

  private *jobsInTurn(): Generator<Job> {
    for (let first = this.queue.take(); first; first = this.queue.take()) {
      const end = performance.now() + LONGEST_LANE_TURN_MS;
      yield first;
      for (let taken = 1; taken < MOST_JOBS_PER_LANE_TURN && performance.now() < end; taken++) {
        const job = this.queue.takeFrom(first.lane);
        if (!job) break;
        yield job;
      }
    }
  }

  private flush(): void {
    const batch: Job[] = [];
    const effects: (() => void)[] = [];
    this.effects = effects;
    try {
      if (this.transactions.begin().changedElsewhere) this.forget();
      const rowsBefore = this.transactions.rowsChanged();
      this.fill(batch, (job) => this.run(job, effects));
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
      for (const job of batch.toReversed()) if (job !== error.job) this.queue.putBack(job);
      return;
    }
    const failure = this.transactions.storageFailure(error) ?? (error as Error);
    if (failure.message !== this.failure?.message) this.onError(failure);
    this.failure = failure;
    // If the transaction did not even begin, no job was taken yet.
    if (batch.length === 0) this.fill(batch, () => {});
    for (const job of batch) job.reject(failure);
  }

  private forget(): void {
    for (const forget of this.forgetters) forget();
  }
}
