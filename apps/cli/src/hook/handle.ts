// The gate's side of a hook: from the client's event to what the hook prints.
import type { AskOptions, CallInput, Environment, Gate, Permission, Ruling } from "@sayso/client";
import { DEFAULT_CLIENT } from "@sayso/mandate/tools";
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
import { ADAPTERS } from "./adapters/all.ts";
import { allowanceFor } from "./allowance.ts";
import { forgetApprovedUse, noteApprovedUse, takeApprovedUse } from "./approved-uses.ts";
import { awaitOutcome, isAwaited, takeAwaited } from "./awaited-outcomes.ts";
import { type Adapter, type HookEvent, malformed } from "./event.ts";
import { denialForAnyClient, type HookExit, refusalForAnyClient, SILENCE } from "./exit.ts";
import { holdSecondsWithin } from "./timing.ts";
import { callOf, type ToolUse } from "./tool-use.ts";

/** The program that started the agent, and hosts the gate for that run. */
export interface Supervisor {
  /** A proxy that the agent starts has the same key, and judges its own calls. */
  trustsProxies?: boolean;
  /** Adds what only it knows, such as `vouched.sandbox`. */
  amend(call: CallInput, use: ToolUse): CallInput;
  /** Gives the input to run in place of the permitted one, if any. If it throws, the call is blocked. */
  rewrite(
    permission: Permission,
    input: JsonObject,
    use: ToolUse,
  ): JsonObject | undefined | Promise<JsonObject | undefined>;
  onRuling?(ruling: Ruling, call: CallInput): void | Promise<void>;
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

/** By tool use. They hold arguments, so they stay out of the state folder. */
const untoldEdits = new Map<string, string>();

/** Never rejects. */
export async function answerHook(request: HookRequest, host: HookHost, waiter: Waiter): Promise<HookExit> {
  try {
    const heard = readEvent(request);
    const { stage } = heard.event;
    if (stage === "before") return await decide(heard, host, waiter);
    // After the first stage there is nothing left to block, so a failure there disturbs nobody.
    const later = stage === "prompt" ? settlePrompt(heard, host) : reportOutcome(heard, host, stage);
    return await later.then(printing, () => SILENCE);
  } catch (error) {
    return refusalForAnyClient(error);
  }
}

function printing(answer: JsonObject | undefined): HookExit {
  return answer ? { ...SILENCE, stdout: `${canonicalJson(answer)}\n` } : SILENCE;
}

function readEvent(request: HookRequest): Heard {
  const sent = parseJson(decodeUtf8(Buffer.from(request.event, "base64")));
  if (!isJsonObject(sent)) throw malformed("one event", "a JSON object");
  for (const adapter of ADAPTERS.filter(({ id }) => id === (request.client ?? id))) {
    const event = adapter.read(sent, request);
    if (!event) continue;
    if (adapter.id !== DEFAULT_CLIENT) event.use.client = adapter.id;
    return { adapter, event, request };
  }
  const cure = "It judges PreToolUse and its like in other clients, as `sayso hook install --client NAME` sets them up";
  throw new SaysoError("invalid_call", `The hook does not know this event. ${cure}.`);
}

async function decide(heard: Heard, host: HookHost, waiter: Waiter): Promise<HookExit> {
  const { adapter, event, request } = heard;
  const { supervisor } = host;
  const { use } = event;
  const isBookkeeping = !use.server && adapter.bookkeeping?.has(use.name);
  if (isBookkeeping || adapter.leavesAlone?.(event, request, supervisor !== undefined && !supervisor.trustsProxies))
    return printing(adapter.abstention);
  const { gate, holdSeconds } = host.open(request.env);
  // The client's own hook has just allowed this very call.
  if (event.isBorrowed && isAwaited(gate.stateFolder, useKey({ ...event, isBorrowed: false }))) return SILENCE;
  const call = {
    ...callOf(use),
    env: request.env,
    run: request.env.SAYSO_RUN || event.sessionId,
  };
  const amended = supervisor?.amend(call, use) ?? call;
  const ruling = await gate.ask(amended, {
    ...waiter,
    holdSeconds: holdSecondsWithin(request.timeout, holdSeconds),
  });
  await supervisor?.onRuling?.(ruling, amended);
  if (!ruling.run) return adapter.deny ? printing(adapter.deny(ruling.message)) : denialForAnyClient(ruling.message);

  try {
    const allowance = await allowanceFor(ruling, use, request.env);
    allowance.input = (await supervisor?.rewrite(ruling, allowance.input ?? use.input, use)) ?? allowance.input;
    const leftToClient = request.keepPrompts && ruling.by === "mandate" && !allowance.input;
    const answer = leftToClient ? adapter.abstention : adapter.allow(allowance, use);
    const running = { ...event, use: { ...use, input: allowance.input ?? use.input } };
    awaitOutcome(gate.stateFolder, useKey(running), ruling.nonce);
    if (allowance.notice && adapter.tellAfterwards) untoldEdits.set(useKey(running), allowance.notice);
    if (adapter.settlePrompt && !leftToClient && (ruling.by === "approval" || adapter.asksAgain?.(use)))
      noteApprovedUse(gate.stateFolder, running, ruling.nonce);
    return printing(answer);
  } catch (error) {
    gate.report(ruling.nonce, "not_forwarded");
    throw error;
  }
}

async function settlePrompt({ adapter, event, request }: Heard, host: HookHost): Promise<JsonObject | undefined> {
  return takeApprovedUse(host.open(request.env).gate.stateFolder, event) ? adapter.settlePrompt?.() : undefined;
}

async function reportOutcome(
  { adapter, event, request }: Heard,
  host: HookHost,
  outcome: Outcome,
): Promise<JsonObject | undefined> {
  const { gate } = host.open(request.env);
  const nonce = takeAwaited(gate.stateFolder, useKey(event));
  if (!nonce) return;
  forgetApprovedUse(gate.stateFolder, nonce);
  gate.report(nonce, outcome);
  await gate.flush();
  const notice = untoldEdits.get(useKey(event));
  untoldEdits.delete(useKey(event));
  return notice ? adapter.tellAfterwards?.(notice) : undefined;
}

function useKey({ sessionId, useId, use, isBorrowed = false }: HookEvent): string {
  return `${sessionId} ${useId ?? canonicalJson([isBorrowed, use.input])}`;
}
