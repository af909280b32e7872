import { type ToolCall, ToolMessage } from "@langchain/core/messages";
import { Command, interrupt, isCommand, isGraphBubbleUp, task } from "@langchain/langgraph";
import type { HeldRequest, Refusal, Sayso } from "../library/types.ts";
import { editNotice } from "../ruling.ts";

export interface ToolCallOptions {
  /** Pause the graph with `interrupt()` while a call is held. It needs a checkpointer and a `thread_id`. */
  pause?: boolean;
  /** How long a held call waits before it pauses or returns unexecuted. Default: 0 with `pause`, else the client's. */
  holdSeconds?: number;
}

/** The value of an interrupt. */
export interface PausedCall {
  type: "sayso_hold";
  toolCallId: string | undefined;
  name: string;
  args: Record<string, unknown>;
  request: HeldRequest;
}

export type ToolResult = ToolMessage | Command;
type RunTool = (call: ToolCall) => ToolResult | Promise<ToolResult>;
type JudgeOptions = ToolCallOptions & { signal?: AbortSignal };

/** Carries a result that says it failed, so that its outcome is logged as an error. */
class FailedResult extends Error {
  readonly result: ToolResult;

  constructor(result: ToolResult) {
    super("The tool reported an error.");
    this.result = result;
  }
}

/** The service has just said "pending", so whatever the graph was resumed with, it pauses again. */
function pauseOn({ id, name, args }: ToolCall, request: HeldRequest): never {
  for (;;) interrupt({ type: "sayso_hold", toolCallId: id, name, args, request } satisfies PausedCall);
}

function inPlaceOfResult({ id = "", name }: ToolCall, { message, response }: Refusal): ToolMessage {
  // As in LangChain's own "respond", the person's text stands for a result.
  const status = response === undefined ? "error" : "success";
  return new ToolMessage({ tool_call_id: id, name, content: response ?? message, status });
}

function noteEdit(result: ToolResult, { id, args }: ToolCall): void {
  const text = editNotice(args);
  const messages: unknown = isCommand(result) ? (result.update as { messages?: unknown })?.messages : [result];
  for (const message of [messages].flat()) {
    if (!ToolMessage.isInstance(message) || message.tool_call_id !== id) continue;
    const { content } = message;
    message.content = typeof content === "string" ? `${text}\n\n${content}` : [{ type: "text", text }, ...content];
    // This copy is the one that a checkpoint stores.
    message.lc_kwargs.content = message.content;
  }
}

async function runIfPermitted(
  sayso: Sayso,
  call: ToolCall,
  run: RunTool,
  { pause = false, holdSeconds = pause ? 0 : undefined, signal }: JudgeOptions,
): Promise<ToolResult> {
  try {
    const attempt = await sayso.attempt(
      call.name,
      call.args,
      async (args, { edited }) => {
        const permitted = { ...call, args };
        const result = await run(permitted);
        if (edited) noteEdit(result, permitted);
        if (ToolMessage.isInstance(result) && result.status === "error") throw new FailedResult(result);
        return result;
      },
      // A signal of its own, since Node warns when a run's many calls all listen to one.
      { holdSeconds, signal: signal && AbortSignal.any([signal]) },
    );
    if (attempt.ran) return attempt.value;
    if (pause && attempt.code === "pending" && attempt.request) pauseOn(call, attempt.request);
    return inPlaceOfResult(call, attempt);
  } catch (error) {
    if (error instanceof FailedResult) return error.result;
    throw error;
  }
}

export async function guardToolCall(
  sayso: Sayso,
  call: ToolCall,
  run: RunTool,
  options: JudgeOptions,
): Promise<ToolResult> {
  if (!options.pause) return runIfPermitted(sayso, call, run, options);
  let failure: { error: unknown } | undefined;
  // Resuming starts a node afresh, with all of its calls. A finished task gives its stored result instead.
  const result = await task(`sayso_${call.name}`, () =>
    runIfPermitted(sayso, call, run, options).catch((error: unknown) => {
      if (isGraphBubbleUp(error)) throw error;
      // Thrown from a task, it would end the graph before the node could hand it to the model.
      failure = { error };
      return new ToolMessage({ tool_call_id: call.id ?? "", name: call.name, content: `${error}`, status: "error" });
    }),
  )();
  if (failure) throw failure.error;
  // A checkpoint gives a Command back as plain data.
  return isCommand(result) || ToolMessage.isInstance(result) ? result : new Command(result);
}
