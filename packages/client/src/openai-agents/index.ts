import type { FunctionTool, RunContext, RunToolApprovalItem, Tool } from "@openai/agents";
import { SaysoError } from "@sayso/protocol";
import { TwoSteps } from "../library/two-steps.ts";
import type { PauseOptions, Sayso } from "../library/types.ts";
import { isTicket } from "../library/workings.ts";
import { editNotice } from "../ruling.ts";

/** The SDK catches a tool's exception, and gives this in its place. */
const FAILURE = "An error occurred while running the tool.";
const CONTENT_TYPES = ["text", "image", "file"];

type Release = (context: RunContext<unknown>, args: unknown, callId: string) => Promise<boolean>;

/** For each judged tool, whether an interrupted call may go on. */
const RELEASES = new WeakMap<object, Release>();

/** Text that is not JSON stays text, which is refused as a call's arguments. */
function parsed(input: string): unknown {
  try {
    return JSON.parse(input);
  } catch {
    return input;
  }
}

function withNotice(notice: string, output: unknown): unknown {
  const parts = [output].flat() as { type?: string }[];
  if (parts.length > 0 && parts.every((part) => CONTENT_TYPES.includes(part?.type ?? "")))
    return [{ type: "text", text: notice }, ...parts];
  return `${notice}\n\n${typeof output === "string" ? output : JSON.stringify(output)}`;
}

function judged<Context>(sayso: Sayso, tool: FunctionTool<Context>, options: PauseOptions): FunctionTool<Context> {
  const steps = new TwoSteps(sayso, tool.name, options);
  // The run that follows `approveAnswered` need not ask about these again.
  const stillHeld = new Set<string | undefined>();
  const copy: FunctionTool<Context> = {
    ...tool,
    needsApproval: async (context, input, callId) =>
      stillHeld.delete(callId) ||
      (await tool.needsApproval(context, input, callId)) ||
      steps.shouldPause(callId, input),

    async invoke(context, input, details) {
      const ruling = await steps.rulingOn(details?.toolCall?.callId, parsed(input), details?.signal);
      if (!isTicket(ruling)) return ruling.response ?? ruling.message;
      const output = await tool.invoke(context, JSON.stringify(ruling.arguments), details).catch((error: unknown) => {
        ruling.report("error");
        throw error;
      });
      ruling.report(typeof output === "string" && output.startsWith(FAILURE) ? "error" : "ok");
      return ruling.edited ? withNotice(editNotice(ruling.arguments), output) : output;
    },
  };
  RELEASES.set(copy.invoke, async (context, args, callId) => {
    stillHeld.delete(callId);
    const isHeld = await copy.needsApproval(context, args as string, callId);
    if (isHeld) stillHeld.add(callId);
    return !isHeld;
  });
  return copy;
}

/** Copies of function tools, with every call judged. A held call interrupts the run, unless `pause` is false. */
export function saysoTools<Context>(sayso: Sayso, tools: Tool<Context>[], options: PauseOptions = {}): Tool<Context>[] {
  return tools.map((tool) => {
    if (tool.type === "function") return judged(sayso, tool, options);
    throw new SaysoError("invalid_configuration", `Sayso can judge only function tools, and ${tool.name} is not one.`);
  });
}

/** The part of a `RunState` that is needed, which is the same for every agent and context. */
interface Interrupted {
  _context: RunContext<unknown>;
  getInterruptions(): RunToolApprovalItem[];
  approve(item: RunToolApprovalItem): void;
}

/** Releases each interrupted call that has been answered in Sayso, in whatever way. Run the state straight after. */
export async function approveAnswered(state: Interrupted): Promise<void> {
  for (const item of state.getInterruptions()) {
    const { rawItem: call, agent } = item;
    if (call.type !== "function_call") continue;
    const tool = agent.tools.find(({ name }) => name === call.name);
    const release = tool?.type === "function" ? RELEASES.get(tool.invoke) : undefined;
    if (await release?.(state._context, parsed(call.arguments), call.callId)) state.approve(item);
  }
}
