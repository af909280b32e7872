/** A longer text could take more than a few milliseconds just to parse. */
export const LONGEST_INLINE_TEXT = 32 * 1024;

/** Work that needs nothing but its input. Input and result are plain data, since they pass between threads. */
export interface Task<Input, Result> {
  name: string;
  run(input: Input): Result;
}

/** Where work goes that would keep the service's own thread from answering others. */
export interface Threads {
  /** A lane has one thread at a time. If `check` throws when the task's turn comes, so does this, and it is not run. */
  run<Input, Result>(lane: string, task: Task<Input, Result>, input: Input, check?: () => void): Promise<Result>;
}
