import type { CallContext, JsonObject } from "@sayso/protocol";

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
}

export interface HeldAs {
  id: string;
  url: string;
  expiresAt: string;
}

export interface AskOptions {
  /** How long to wait for a person. The service itself always gets three seconds to answer. */
  holdSeconds: number;
  signal?: AbortSignal;
  /** For a caller that has to ask the same question again from another process. */
  nonce?: string;
  onHold?(request: HeldAs): void;
}
