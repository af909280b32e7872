import type { SaysoError } from "@sayso/protocol";

/** All that the writer needs from a database engine. */
export interface Transactions {
  /** Says whether another process has written since the last transaction. */
  begin(): { changedElsewhere: boolean };
  commit(): void;
  rollback(): void;
  /** Rises whenever this connection changes a row. */
  rowsChanged(): number;
  /** The error to answer with when the storage itself failed, rather than one job. */
  storageFailure(error: unknown): SaysoError | undefined;
}
