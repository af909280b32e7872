// The public types of `sayso/client`. They import nothing, so that they stand alone in the package.

/** A held call, as the service knows it. */
export interface HeldRequest {
  id: string;
  /** Where a person answers. The link only displays: approving needs a passkey. */
  url: string;
  expiresAt: string;
}

export interface CallOptions {
  /** How long a held call waits for a person. Default: `SAYSO_HOLD_MAX_S`, else 300. */
  holdSeconds?: number;
  /** Ends the wait. A call that has started is not stopped. */
  signal?: AbortSignal;
  /** Called when a call is held. */
  onHold?(request: HeldRequest): void;
  /** Any name for the job or conversation. Calls with one name form a run, which has a page. Default: `SAYSO_RUN`. */
  run?: string;
  /** Why the agent makes this call. The card shows it as the agent's own word. */
  reason?: string;
}

export interface SaysoOptions extends Omit<CallOptions, "signal" | "reason"> {
  /** The name that a mandate's `server` matches. Default: `app`. */
  server?: string;
  /** Default: `SAYSO_URL`, else what `sayso connect` saved. */
  url?: string;
  /** Default: `SAYSO_KEY`, else what `sayso connect` saved. */
  key?: string;
  /** The folder that `$project` means in a mandate. Default: the working directory. */
  project?: string;
}

/** For a framework that can stop a run while a call is held. */
export interface PauseOptions {
  /** Default: true. If false, a held call waits, and then tells the model that it is pending. */
  pause?: boolean;
  /** How long a held call waits. Default: 0 before a pause, and otherwise the client's. */
  holdSeconds?: number;
}

/** Why a call may run. */
export interface Permit {
  by: "mandate" | "approval";
  /** The approver changed the arguments. */
  edited: boolean;
  /** The decision's proof of inclusion in the log, already verified. */
  receipt: string;
}

/** Why a call did not run. */
export interface Refusal {
  /** `pending`, `denied_by_mandate`, `denied_by_owner`, `answered_by_owner`, `cancelled`, or another stable code. */
  code: string;
  /** Written for the model. It starts with `Action NOT executed: `. */
  message: string;
  /** The text that a person gave in place of the result. */
  response?: string;
  request?: HeldRequest;
}

export type Attempt<Args, Value> = (Permit & { ran: true; value: Value; arguments: Args }) | (Refusal & { ran: false });

/** Gets a copy of the judged arguments, or those that the approver signed in their place. */
export type Action<Args, Value> = (args: Args, permit: Permit) => Value | PromiseLike<Value>;

export interface Sayso {
  /** Runs `action` if the call is allowed or approved. It rejects only with what `action` throws. */
  attempt<Args extends object, Value>(
    tool: string,
    args: Args,
    action: Action<Args, Value>,
    options?: CallOptions,
  ): Promise<Attempt<Args, Value>>;

  /** Wraps a function, which then gives its own result or rejects with a `NotExecutedError`. */
  guard<Args extends object, Value>(
    tool: string,
    action: Action<Args, Value>,
  ): (args: Args, options?: CallOptions) => Promise<Value>;

  /** Sends the last outcomes and closes the connection. */
  close(): Promise<void>;
}
