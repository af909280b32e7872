// The hook's own code, called by the SDK in this process, so that both give the same verdicts.
import { resolve } from "node:path";
import type { HookCallback, Options } from "@anthropic-ai/claude-agent-sdk";
import { homeOf, workingsOf } from "@sayso/client";
import type { Sayso } from "@sayso/client/types";
import { thisMachine } from "../clients/machine.ts";
import { answerHook } from "../hook/handle.ts";
import { DEFAULT_HOLD_SECONDS, deadlineSeconds } from "../hook/timing.ts";
import { requireHooksOn } from "./hooks-on.ts";

const EVENTS = ["PreToolUse", "PermissionRequest", "PostToolUse", "PostToolUseFailure"] as const;
/** For the service's own answers, on top of the hold. */
const SPARE_SECONDS = 300;

/** The options for `query()`, with hooks that have every tool call judged. */
export function withSayso(sayso: Sayso, options: Options = {}): Options {
  const { gate, project, defaults } = workingsOf(sayso);
  const { holdSeconds = DEFAULT_HOLD_SECONDS, onHold, run } = defaults;
  const timeout = Math.ceil(holdSeconds) + SPARE_SECONDS;
  const cwd = resolve(options.cwd ?? ".");
  const env = { ...(options.env ?? process.env), CLAUDE_PROJECT_DIR: project ?? cwd, ...(run && { SAYSO_RUN: run }) };
  requireHooksOn(options, thisMachine({ cwd, env, home: homeOf(env) }));

  const hook: HookCallback = async (input, _toolUseId, { signal }) => {
    const event = Buffer.from(JSON.stringify(input)).toString("base64");
    const { stdout, code } = await answerHook(
      { event, timeout, keepPrompts: false, cwd, env },
      { open: () => ({ gate, holdSeconds }) },
      {
        onHold: (request) => onHold?.(request),
        signal: AbortSignal.any([signal, AbortSignal.timeout(deadlineSeconds(timeout) * 1000)]),
      },
    );
    const answer = JSON.parse(stdout || "{}");
    // A failure is written for every client at once, and this one would reject the others' fields.
    return code === 0 ? answer : { hookSpecificOutput: answer.hookSpecificOutput };
  };

  const hooks = { ...options.hooks };
  for (const name of EVENTS) {
    const ours = { hooks: [hook], timeout, ...(name === "PreToolUse" && { onFailure: "block" as const }) };
    hooks[name] = [...(hooks[name] ?? []), ours];
  }
  return { ...options, hooks };
}
