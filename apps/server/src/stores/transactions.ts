import type { SaysoError } from "@sayso/protocol";

export interface StorageHealth {
  /** The error to answer with when the storage itself failed, rather than one job. */
  storageFailure(error: unknown): SaysoError | undefined;
  /** Harm that will not pass by itself, as a full disk or a lock may. */
  findDamage(): SaysoError | undefined;
}

/** All that the writer needs from a database engine. */
export interface Transactions extends StorageHealth {
  /** Says whether another process has written since the last transaction. */
  begin(): { changedElsewhere: boolean };
  commit(): void;
  rollback(): void;
  /** Rises whenever this connection changes a row. */
  rowsChanged(): number;
}
