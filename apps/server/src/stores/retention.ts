import type { DecisionRow } from "./decisions.ts";

/** A decision or hold that still has its call. */
export type Erasable = Pick<DecisionRow, "index" | "verdict" | "cause" | "requestId"> & { bytes: number };

export interface RetentionStore {
  readKeepDays(): number | null;
  saveKeepDays(keepDays: number | null): void;
  erasableBefore(time: number, from: number, limit: number): Erasable[];
  erasableWithHash(tool: string, callHash: string): Erasable[];
  /** Where approvers wrote this call as their edit of a request that has since closed. */
  editIndexesWithHash(callHash: string): number[];
  isAwaited(callHash: string): boolean;
  /** False if it was erased already. */
  blankCall(index: number): boolean;
  blankRemark(index: number | null): boolean;
  /** Up to `limit` remarks from before this time, apart from those on the card of an open request. Gives how many. */
  blankRemarksBefore(time: number, limit: number): number;
  /** Frees the space of the oldest erased calls, up to a batch of them. False if there was none to free. */
  deleteOldestBlanks(batch: { rows: number; bytes: number }): boolean;
  /** Moves the write-ahead log into the database and cuts it to nothing. False if another program's read prevents it. */
  emptyWriteAheadLog(): boolean;
}
