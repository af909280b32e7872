import { isAbsolute } from "node:path";
import type { Environment } from "@sayso/client";
import { canonicalJson, isJsonObject, type Json, type JsonObject, type Outcome, SaysoError } from "@sayso/protocol";
import type { ToolUse } from "./tool-use.ts";

/** The hook's process, which has the client's variables. */
export interface HookProcess {
  cwd: string;
  env: Environment;
  /** What `--client` said. */
  client?: string;
}

/** What a client tells its hook, in the same terms for every client. */
export interface HookEvent {
  /** `prompt`: the hook let the call through, and the client would now ask its own user. Otherwise the tool has run. */
  stage: "before" | "prompt" | Outcome;
  sessionId: string | undefined;
  /** Pairs an outcome with its decision. Without it, the input does. */
  useId?: string;
  use: ToolUse;
  /** The client is running a hook that was installed for Claude Code, perhaps after its own. */
  isBorrowed?: boolean;
  /** The client says that this tool's server is Sayso's proxy. */
  isProxied?: boolean;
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
  /** As for `--client`, and in `context.client`. */
  id: string;
  /** Its tools that touch only the conversation's own state. They get no decision. */
  bookkeeping?: ReadonlySet<string>;
  /** `undefined` if this is not one of its events. Throws if it is one, and malformed. */
  read(event: JsonObject, hook: HookProcess): HookEvent | undefined;
  /** Whether the call needs no decision from the hook. `supervised`: no proxy has the run's key to judge it with. */
  leavesAlone?(event: HookEvent, hook: HookProcess, supervised: boolean): boolean;
  /** Throws if the client cannot run that input in place of the one that it sent. */
  allow(allowance: Allowance, use: ToolUse): JsonObject | undefined;
  /** Without it, a denial ends with code 2, which still blocks if other output has spoilt the JSON. */
  deny?(reason: string): JsonObject;
  /** What to answer in place of no decision, if silence would block. */
  abstention?: JsonObject;
  /** Answers the client's own prompt with a yes. */
  settlePrompt?(): JsonObject;
  /** Tells the model of an edit once the tool has run, for a client that `allow` cannot tell. */
  tellAfterwards?(notice: string): JsonObject;
  /** Whether that prompt comes even for a call that the mandate allows. */
  asksAgain?(use: ToolUse): boolean;
}

export function malformed(field: string, wanted: string): SaysoError {
  return new SaysoError("invalid_call", `The hook's input needs ${field} as ${wanted}.`);
}

export function cannotEdit(why: string, edited: JsonObject): SaysoError {
  const advice = `Make the call with these arguments: ${canonicalJson(edited)}`;
  return new SaysoError("invalid_call", `The owner edited this call, and ${why}. ${advice}`);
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
