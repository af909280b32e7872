import type { Call } from "@sayso/protocol";
import type { Machine } from "../../clients/machine.ts";

/** A call that an agent made. A history leaves out those that were refused. */
export interface PastCall {
  call: Call;
  time?: number;
  /** No rule may allow it. */
  isUnwanted?: boolean;
}

/** Where one coding agent keeps what it did. */
export interface History {
  /** The agent's name, as people know it. */
  title: string;
  /** Its calls in the project at `machine.cwd`, as the hook would have sent them. A damaged record is passed over. */
  calls(machine: Machine): AsyncIterable<PastCall>;
}
