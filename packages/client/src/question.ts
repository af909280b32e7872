import type { Call, CallContext, JsonObject } from "@sayso/protocol";

export interface CallInput {
  server: string;
  tool: string;
  arguments: JsonObject;
  /** Always part of the call. The gate adds `links` and `globs`. */
  context?: Pick<CallContext, "cwd" | "project" | "home">;
  /** Part of the call only where `$project` or `~` is used, so that a retry from another folder is the same call. */
  surroundings?: Pick<CallContext, "project" | "home">;
  /** The tool runs on another machine, so this one's links say nothing about its paths. */
  remote?: boolean;
  /** The caller's variables, for facts such as its package registries. Default: this process's. */
  env?: Record<string, string | undefined>;
  /** Facts that only the program around the gate can know, such as `sandbox`. Never take them from a caller. */
  vouched?: CallContext;
  /** Files that an approval of the call is bound to, and that its card shows. */
  attachments?: string[];
  /** The run that makes the call: its id, or any name for it. This and `said` are no part of the call. */
  run?: string;
  /** The agent's own reason for the call, which the card shows as its word. */
  said?: string;
}

export interface HeldAs {
  id: string;
  url: string;
  expiresAt: string;
}

export interface AskOptions {
  /** How long to wait for a person. The time that the service has to answer does not depend on it. */
  holdSeconds: number;
  signal?: AbortSignal;
  /** For a caller that has to ask the same question again from another process. */
  nonce?: string;
  /** `call` is as it was sent, with its bindings. */
  onHold?(request: HeldAs, call: Call): void;
  /**
   * For a caller in another process, which may be suspended or gone. An approval is used up only once this resolves.
   * If the hold ends first, the approval is left for a retry.
   */
  callerIsAwake?(): Promise<void>;
}
