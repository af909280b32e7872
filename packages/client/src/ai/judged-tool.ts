import { isDeepStrictEqual, types } from "node:util";
import { type Outcome, SaysoError } from "@sayso/protocol";
import { asSchema, type JSONValue, type ModelMessage, type Tool } from "ai";
import { NotExecutedError } from "../library/not-executed-error.ts";
import { TwoSteps } from "../library/two-steps.ts";
import type { PauseOptions, Sayso } from "../library/types.ts";
import { isTicket, type Ticket } from "../library/workings.ts";
import { editNotice, refusalFor } from "../ruling.ts";

const MOST_NOTICES = 1000;

type Execute = NonNullable<Tool["execute"]>;
type Details = Parameters<Execute>[1];
type ModelOutput = Awaited<ReturnType<NonNullable<Tool["toModelOutput"]>>>;

/** On resuming, the SDK asks again whether the call needs approval, and version 6 drops it after a no. */
function isResumed(toolCallId: string, messages: ModelMessage[]): boolean {
  const last = messages.at(-1);
  const answered =
    last?.role === "tool" ? last.content.flatMap((part) => ("approvalId" in part ? part.approvalId : [])) : [];
  return messages.some(
    ({ role, content }) =>
      role === "assistant" &&
      Array.isArray(content) &&
      content.some(
        (part) =>
          part.type === "tool-approval-request" && part.toolCallId === toolCallId && answered.includes(part.approvalId),
      ),
  );
}

function withNotice(text: string, output: ModelOutput): ModelOutput {
  if (output.type === "content") return { ...output, value: [{ type: "text", text }, ...output.value] };
  if (output.type === "execution-denied") return output;
  const value = typeof output.value === "string" ? output.value : JSON.stringify(output.value);
  return { type: output.type.startsWith("error") ? "error-text" : "text", value: `${text}\n\n${value}` };
}

function usualModelOutput(output: unknown): ModelOutput {
  if (typeof output === "string") return { type: "text", value: output };
  return { type: "json", value: JSON.parse(JSON.stringify(output) ?? "null") as JSONValue };
}

export function judgedTool(sayso: Sayso, name: string, tool: Tool, options: PauseOptions): Tool {
  const steps = new TwoSteps(sayso, name, options);
  /** Beside the output, which keeps the type that the program expects. */
  const notices: { toolCallId: string; input: unknown; text: string }[] = [];

  async function ticketFor(input: unknown, { toolCallId, abortSignal }: Details): Promise<Ticket> {
    const ruling = await steps.rulingOn(toolCallId, input, abortSignal);
    if (!isTicket(ruling)) throw new NotExecutedError(ruling);
    if (!ruling.edited) return ruling;
    // The SDK has checked only the model's input.
    if ((await asSchema(tool.inputSchema).validate?.(ruling.arguments))?.success === false) {
      ruling.report("not_forwarded");
      throw new NotExecutedError(
        refusalFor(new SaysoError("invalid_call", "The approved edit does not fit the tool's schema.")),
      );
    }
    if (notices.unshift({ toolCallId, input, text: editNotice(ruling.arguments) }) > MOST_NOTICES) notices.pop();
    return ruling;
  }

  async function* outputs(input: unknown, details: Details): AsyncGenerator<unknown> {
    const ticket = await ticketFor(input, details);
    let outcome: Outcome = "unknown";
    try {
      const result = await tool.execute?.(ticket.arguments, details);
      if (typeof result?.[Symbol.asyncIterator] === "function") yield* result;
      else yield result;
      outcome = "ok";
    } catch (error) {
      outcome = "error";
      throw error;
    } finally {
      ticket.report(outcome);
    }
  }

  async function lastOutput(input: unknown, details: Details): Promise<unknown> {
    let last: unknown;
    for await (const output of outputs(input, details)) last = output;
    return last;
  }

  return {
    ...tool,
    async needsApproval(input, details) {
      if (isResumed(details.toolCallId, details.messages)) return true;
      const own =
        typeof tool.needsApproval === "function" ? await tool.needsApproval(input, details) : tool.needsApproval;
      return own || steps.shouldPause(details.toolCallId, input);
    },
    execute: types.isGeneratorFunction(tool.execute) ? outputs : lastOutput,
    async toModelOutput(result) {
      const output = (await tool.toModelOutput?.(result)) ?? usualModelOutput(result.output);
      const notice = notices.find(
        ({ toolCallId, input }) => toolCallId === result.toolCallId && isDeepStrictEqual(input, result.input),
      );
      return notice ? withNotice(notice.text, output) : output;
    },
  } as Tool;
}
