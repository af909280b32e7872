import { isAbsolute } from "node:path";
import type { Environment } from "@sayso/client";
import { isJsonObject, type Json, type JsonObject, type Outcome, SaysoError } from "@sayso/protocol";
import type { ToolUse } from "./tool-use.ts";

/** The hook's process, which has the client's variables. */
export interface HookProcess {
  cwd: string;
  env: Environment;
}

/** What a client tells its hook, in the same terms for every client. */
export interface HookEvent {
  /** `prompt`: the hook let the call through, and the client would now ask its own user. Otherwise the tool has run. */
  stage: "before" | "prompt" | Outcome;
  sessionId: string | undefined;
  /** Pairs an outcome with its decision. */
  useId: string | undefined;
  use: ToolUse;
}

export interface Allowance {
  reason: string;
  /** The input to run, if it is not the one that was sent. */
  input: JsonObject | undefined;
  /** What the model must be told. */
  notice: string | undefined;
}

/** One coding agent's side of the hook. Answers are what it reads on standard output, after exit code 0. */
export interface Adapter {
  /** `undefined` if this is not one of its events. Throws if it is one, and malformed. */
  read(event: JsonObject, hook: HookProcess): HookEvent | undefined;
  /** Whether the call needs no decision from the hook. Under `sayso run`, no proxy has a key to judge it with. */
  leavesAlone?(event: HookEvent, hook: HookProcess, supervised: boolean): boolean;
  allow(allowance: Allowance): JsonObject | undefined;
  deny(reason: string): JsonObject;
  /** Answers the client's own prompt with a yes. */
  settlePrompt?(): JsonObject;
}

export function malformed(field: string, wanted: string): SaysoError {
  return new SaysoError("invalid_call", `The hook's input needs ${field} as ${wanted}.`);
}

export function textIn(value: Json | undefined): string | undefined {
  return typeof value === "string" ? value : undefined;
}

export function folderIn(value: Json | undefined, field: string): string {
  if (typeof value !== "string" || !isAbsolute(value)) throw malformed(field, "an absolute path");
  return value;
}

/** Most clients use these two names. */
export function toolIn({ tool_name: name, tool_input: input = {} }: JsonObject): Pick<ToolUse, "name" | "input"> {
  if (typeof name !== "string" || !name) throw malformed("tool_name", "text");
  if (!isJsonObject(input)) throw malformed("tool_input", "a JSON object");
  return { name, input };
}
