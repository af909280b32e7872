// The gate's side of a hook: from the client's event to what the hook prints.
import {
  type AskOptions,
  boundLine,
  type CallInput,
  type Environment,
  type Gate,
  type Permission,
  type Ruling,
} from "@sayso/client";
import { toolOf } from "@sayso/mandate/tools";
import {
  canonicalJson,
  decodeUtf8,
  isJsonObject,
  type JsonObject,
  type Outcome,
  parseJson,
  SaysoError,
} from "@sayso/protocol";
import type { HookRequest } from "../gate/protocol.ts";
import { claudeCode } from "./adapters/claude-code.ts";
import { cursor } from "./adapters/cursor.ts";
import { forgetApprovedUse, noteApprovedUse, takeApprovedUse } from "./approved-uses.ts";
import { awaitOutcome, takeAwaited } from "./awaited-outcomes.ts";
import { type Adapter, type Allowance, type HookEvent, malformed } from "./event.ts";
import { type HookExit, refusalForAnyClient, SILENCE } from "./exit.ts";
import { holdSecondsWithin } from "./timing.ts";
import { callOf, editedInput, type ToolUse } from "./tool-use.ts";

const ADAPTERS = [claudeCode, cursor];

/** The program that started the agent, and hosts the gate for that run. */
export interface Supervisor {
  /** Adds what only it knows, such as `vouched.sandbox`. */
  amend(call: CallInput, use: ToolUse): CallInput;
  /** Gives the input to run in place of the permitted one, if any. If it throws, the call is blocked. */
  rewrite(
    permission: Permission,
    input: JsonObject,
    use: ToolUse,
  ): JsonObject | undefined | Promise<JsonObject | undefined>;
  onHold?: AskOptions["onHold"];
  onRuling?(ruling: Ruling, use: ToolUse): void;
}

export interface HookHost {
  /** The gate for a hook that has these variables. Throws if there is none. */
  open(env: Environment): { gate: Gate; holdSeconds?: number };
  supervisor?: Supervisor;
}

/** The hook, as the gate sees it while it waits. */
export type Waiter = Pick<AskOptions, "signal" | "onHold" | "callerIsAwake">;

interface Heard {
  adapter: Adapter;
  event: HookEvent;
  request: HookRequest;
}

/** Never rejects. */
export async function answerHook(request: HookRequest, host: HookHost, waiter: Waiter): Promise<HookExit> {
  try {
    const heard = readEvent(request);
    const { stage } = heard.event;
    // After the first stage there is nothing left to block, so a failure there disturbs nobody.
    const answer = await (stage === "before"
      ? decide(heard, host, waiter)
      : (stage === "prompt" ? settlePrompt(heard, host) : reportOutcome(heard, host, stage)).catch(() => {}));
    return answer ? { ...SILENCE, stdout: `${canonicalJson(answer)}\n` } : SILENCE;
  } catch (error) {
    return refusalForAnyClient(error);
  }
}

function readEvent(request: HookRequest): Heard {
  const sent = parseJson(decodeUtf8(Buffer.from(request.event, "base64")));
  if (!isJsonObject(sent)) throw malformed("one event", "a JSON object");
  for (const adapter of ADAPTERS) {
    const event = adapter.read(sent, request);
    if (event) return { adapter, event, request };
  }
  const known =
    "Claude Code's PreToolUse, PermissionRequest, PostToolUse and PostToolUseFailure, and Cursor's preToolUse";
  throw new SaysoError("invalid_call", `The hook does not know this event. It handles ${known}.`);
}

async function decide(heard: Heard, host: HookHost, waiter: Waiter): Promise<JsonObject | undefined> {
  const { adapter, event, request } = heard;
  const { supervisor } = host;
  if (adapter.leavesAlone?.(event, request, supervisor !== undefined)) return undefined;
  const { gate, holdSeconds } = host.open(request.env);
  const call = { ...callOf(event.use), env: request.env, run: request.env.SAYSO_RUN || event.sessionId };
  const ruling = await gate.ask(supervisor?.amend(call, event.use) ?? call, {
    ...waiter,
    onHold: (heldAs, held) => {
      supervisor?.onHold?.(heldAs, held);
      waiter.onHold?.(heldAs, held);
    },
    holdSeconds: holdSecondsWithin(request.timeout, holdSeconds),
  });
  supervisor?.onRuling?.(ruling, event.use);
  if (!ruling.run) return adapter.deny(ruling.message);

  const allowance = await allowanceFor(ruling, call, event.use, supervisor).catch((error: unknown) => {
    gate.report(ruling.nonce, "not_forwarded");
    throw error;
  });
  if (event.useId) awaitOutcome(gate.stateFolder, useKey(event), ruling.nonce);
  if (ruling.by === "approval" && adapter.settlePrompt) {
    const use = { ...event.use, input: allowance.input ?? event.use.input };
    noteApprovedUse(gate.stateFolder, { ...event, use }, ruling.nonce);
  }
  const leftToClient = request.keepPrompts && ruling.by === "mandate" && !allowance.input;
  return leftToClient ? undefined : adapter.allow(allowance);
}

/** The input with its pushes naming the approved commits. In the sandbox, git's stand-in does that instead. */
async function pinnedInput(
  permission: Permission,
  call: CallInput,
  input: JsonObject,
): Promise<JsonObject | undefined> {
  const { context } = permission;
  const field = toolOf({ ...call, context })?.command;
  const line = field && input[field];
  if (!field || typeof line !== "string" || context?.sandbox) return undefined;
  const pinned = await boundLine(permission, line, call.env);
  return pinned === line ? undefined : { ...input, [field]: pinned };
}

async function allowanceFor(
  permission: Permission,
  call: CallInput,
  use: ToolUse,
  supervisor?: Supervisor,
): Promise<Allowance> {
  const edit = permission.edited ? editedInput(use, permission.arguments) : undefined;
  const pinned = await pinnedInput(permission, call, edit ?? use.input);
  const how =
    permission.by === "mandate" ? "allowed by the mandate" : `${edit ? "edited and " : ""}approved by the owner`;
  return {
    reason: `Sayso: ${how}.`,
    input: (await supervisor?.rewrite(permission, pinned ?? edit ?? use.input, use)) ?? pinned ?? edit,
    notice:
      edit &&
      `The owner edited this call before approving it. It ran with these arguments in place of yours: ${canonicalJson(permission.arguments)}`,
  };
}

async function settlePrompt({ adapter, event, request }: Heard, host: HookHost): Promise<JsonObject | undefined> {
  return takeApprovedUse(host.open(request.env).gate.stateFolder, event) ? adapter.settlePrompt?.() : undefined;
}

async function reportOutcome({ event, request }: Heard, host: HookHost, outcome: Outcome): Promise<undefined> {
  const { gate } = host.open(request.env);
  const nonce = event.useId && takeAwaited(gate.stateFolder, useKey(event));
  if (!nonce) return;
  forgetApprovedUse(gate.stateFolder, nonce);
  gate.report(nonce, outcome);
  await gate.flush();
}

function useKey({ sessionId, useId }: HookEvent): string {
  return `${sessionId} ${useId}`;
}
