import { type Call, canonicalJson, isoTime, visibleText } from "@sayso/protocol";
import type { CallGroup } from "@sayso/protocol/api";
import type { PastCall } from "../../stores/insights.ts";

const TOOLS_SHOWN = 20;
const TOOLS_FOLLOWED = 1000;
const EXAMPLES_SHOWN = 5;
const PREVIEW_LENGTH = 200;

type Logged = Pick<PastCall, "index" | "time">;

interface ToolCalls {
  server: string;
  tool: string;
  count: number;
  /** By preview, oldest first. */
  examples: Map<string, Logged>;
}

/** Short values come first, since a path or an amount says more than the start of a file's content. */
function previewOf({ arguments: values }: Call): string {
  const parts = Object.entries(values)
    .map(
      ([name, value]) =>
        `${name}: ${typeof value === "string" ? value.slice(0, PREVIEW_LENGTH) : canonicalJson(value)}`,
    )
    .sort((a, b) => a.length - b.length);
  const whole = parts.slice(0, PREVIEW_LENGTH).join(", ");
  return visibleText(whole.length > PREVIEW_LENGTH ? `${whole.slice(0, PREVIEW_LENGTH)}…` : whole);
}

/** Counts calls by tool, and keeps the newest few of each, in bounded memory. */
export class CallCollector {
  private count = 0;
  private readonly tools = new Map<string, ToolCalls>();

  add(past: Logged, call: Call): void {
    this.count++;
    const { server, tool } = call;
    const key = JSON.stringify([server, tool]);
    if (!this.tools.has(key) && this.tools.size === TOOLS_FOLLOWED) return;
    const calls = this.tools.get(key) ?? { server, tool, count: 0, examples: new Map<string, Logged>() };
    this.tools.set(key, calls);
    calls.count++;
    const preview = previewOf(call);
    calls.examples.delete(preview);
    calls.examples.set(preview, past);
    const [oldest = ""] = calls.examples.keys();
    if (calls.examples.size > EXAMPLES_SHOWN) calls.examples.delete(oldest);
  }

  group(): CallGroup {
    const busiest = [...this.tools.values()].sort((a, b) => b.count - a.count).slice(0, TOOLS_SHOWN);
    const tools = busiest.map(({ examples, ...tool }) => ({
      ...tool,
      examples: [...examples].reverse().map(([preview, { index, time }]) => ({ index, time: isoTime(time), preview })),
    }));
    return { count: this.count, tools };
  }
}

/** Several agents' groups as one. A tool that was not among an agent's busiest is counted only in the whole. */
export function mergeGroups(groups: CallGroup[]): CallGroup {
  const byTool = new Map<string, CallGroup["tools"][number]>();
  for (const { server, tool, count, examples } of groups.flatMap(({ tools }) => tools)) {
    const key = JSON.stringify([server, tool]);
    const before = byTool.get(key) ?? { count: 0, examples: [] };
    const distinct = new Map([...before.examples, ...examples].map((example) => [example.preview, example]));
    const newest = [...distinct.values()].sort((a, b) => b.index - a.index).slice(0, EXAMPLES_SHOWN);
    byTool.set(key, { server, tool, count: before.count + count, examples: newest });
  }
  const tools = [...byTool.values()].sort((a, b) => b.count - a.count).slice(0, TOOLS_SHOWN);
  return { count: groups.reduce((sum, { count }) => sum + count, 0), tools };
}
