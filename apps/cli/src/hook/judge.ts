import { Gate, readSettings } from "@sayso/client";
import { answerFor, type HookAnswer } from "./answers.ts";
import { isBehindProxy } from "./behind-proxy.ts";
import { BOOKKEEPING_TOOLS } from "./bookkeeping.ts";
import { watchCaller } from "./caller.ts";
import type { HookEvent } from "./event.ts";
import type { HookOptions } from "./options.ts";
import { rememberRun, takeRun } from "./runs.ts";
import { holdSecondsWithin } from "./timing.ts";
import { callOf } from "./tool-use.ts";

function isLeftAlone({ use, sessionId }: HookEvent): boolean {
  if (use.name.startsWith("mcp__")) return isBehindProxy(use, sessionId);
  return !use.server && BOOKKEEPING_TOOLS.has(use.name);
}

export async function judge(event: HookEvent, options: HookOptions): Promise<HookAnswer | undefined> {
  if (isLeftAlone(event)) return undefined;
  const { id, use } = event;
  const settings = readSettings();
  const caller = new AbortController();
  let stopWatching: (() => void) | undefined;
  const gate = new Gate(settings, { transport: "poll" });
  const ruling = await gate.ask(callOf(use), {
    holdSeconds: holdSecondsWithin(options.timeout, settings.holdSeconds),
    signal: caller.signal,
    onHold() {
      stopWatching ??= watchCaller(() => caller.abort());
    },
  });
  stopWatching?.();
  await gate.close();
  if (ruling.run && id) rememberRun(settings.stateFolder, id, ruling.nonce);
  return answerFor(ruling, use, options.keepPrompts);
}

export async function reportOutcome({ name, id, interrupted }: HookEvent): Promise<void> {
  const settings = readSettings();
  const nonce = id && takeRun(settings.stateFolder, id);
  if (!nonce) return;
  const gate = new Gate(settings, { transport: "poll" });
  gate.report(nonce, name === "PostToolUse" ? "ok" : interrupted ? "unknown" : "error");
  await gate.close();
}
