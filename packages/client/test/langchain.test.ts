import { setTimeout } from "node:timers/promises";
import { AIMessage, ToolMessage } from "@langchain/core/messages";
import { Command, MemorySaver, MessagesAnnotation, START, StateGraph } from "@langchain/langgraph";
import { toolsCondition } from "@langchain/langgraph/prebuilt";
import { ServiceProcess, scratchFolder, type TestPerson } from "@sayso/testkit";
import { createAgent, FakeToolCallingModel, tool } from "langchain";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import * as z from "zod";
import { saysoMiddleware, saysoToolNode } from "../src/langchain/index.ts";
import { createSayso, type Sayso } from "../src/library/index.ts";

const MANDATE = {
  name: "Support",
  rules: [
    { id: "small", effect: "allow", tool: ["refund", "note"], when: [{ arg: "amount", max: 100 }] },
    { id: "huge", effect: "deny", tool: "refund", when: [{ arg: "amount", min: 100_000 }] },
  ],
};

let service: ServiceProcess;
let owner: TestPerson;
let sayso: Sayso;
let whenHeld: ((id: string) => unknown) | undefined;
let lastAmount = 1000;
const needsApproval = () => ++lastAmount;

beforeAll(async () => {
  vi.stubEnv("XDG_STATE_HOME", scratchFolder());
  service = await ServiceProcess.launch();
  owner = await service.enrolOwner();
  const { url, key } = await owner.createAgent("Support", MANDATE);
  sayso = createSayso({ url, key, onHold: (request) => whenHeld?.(request.id) });
});

afterAll(async () => {
  await sayso.close();
  await service.stop();
});

const requestOf = async (amount) => (await owner.pending()).find(({ call }) => call.arguments.amount === amount).id;

const agentOf = (version) => (model, tools, options, checkpointer) =>
  createAgent({ model, tools, version, middleware: [saysoMiddleware(sayso, options)], checkpointer });

const graphOf = (model, tools, options, checkpointer) =>
  new StateGraph(MessagesAnnotation)
    .addNode("model", async ({ messages }) => ({ messages: [await model.invoke(messages)] }))
    .addNode("tools", saysoToolNode(sayso, tools, options))
    .addEdge(START, "model")
    .addConditionalEdges("model", toolsCondition)
    .addEdge("tools", "model")
    .compile({ checkpointer });

describe.each([
  ["middleware", agentOf("v2")],
  ["middleware, all calls in one node", agentOf("v1")],
  ["tool node", graphOf],
])("%s", (_name, build) => {
  /** A model that makes these calls at once and then stops. */
  function scripted(calls, options = {}, onHold = undefined) {
    whenHeld = onHold;
    const ran = [];
    const schema = z.object({ amount: z.number(), reason: z.string().optional() });
    const refund = tool(
      async ({ amount }) => {
        ran.push(amount);
        // Still at work when a sibling pauses the graph.
        await setTimeout(50);
        return `Refunded ${amount}`;
      },
      { name: "refund", description: "Refunds", schema },
    );
    const note = tool(
      ({ amount }, { toolCall }) => {
        ran.push(amount);
        const message = new ToolMessage({ content: `Noted ${amount}`, tool_call_id: toolCall.id });
        return new Command({ update: { messages: [message] } });
      },
      { name: "note", description: "Notes", schema },
    );
    const toolCalls = calls.map((call, index) => {
      const { name = "refund", ...args } = typeof call === "number" ? { amount: call } : call;
      return { id: `call_${index}`, name, args };
    });
    const model = new FakeToolCallingModel({ toolCalls: [toolCalls, []] });
    const checkpointer = new MemorySaver();
    const invoke = async (input) => {
      // Built anew each time, as after a restart.
      const graph = build(model, [refund, note], options, checkpointer);
      const state = await graph.invoke(input, { configurable: { thread_id: "1" } });
      const results = state.messages.filter(ToolMessage.isInstance);
      return {
        results: results.sort((a, b) => a.tool_call_id.localeCompare(b.tool_call_id)),
        paused: (state.__interrupt__ ?? []).map(({ value }) => value),
        finished: AIMessage.isInstance(state.messages.at(-1)) && results.length === calls.length,
      };
    };
    return {
      ran,
      start: () => invoke({ messages: [{ role: "user", content: "Go" }] }),
      resume: (resume = true) => invoke(new Command({ resume })),
      proceed: () => invoke(null),
    };
  }

  test("allowed calls run, and denied ones tell the model why", async () => {
    const { start, ran } = scripted([5, 200_000]);
    const { results, finished } = await start();
    expect(ran).toEqual([5]);
    expect(results).toMatchObject([
      { content: "Refunded 5" },
      { status: "error", content: expect.stringMatching(/^Action NOT executed: /) },
    ]);
    expect(finished).toBe(true);
  });

  test("without pause, a held call waits for its approval", async () => {
    const amount = needsApproval();
    const { start, ran } = scripted([amount], {}, (id) => owner.approve(id));
    expect((await start()).finished).toBe(true);
    expect(ran).toEqual([amount]);
  });

  test("without pause, a hold that ends gives the model the link", async () => {
    const { start, ran } = scripted([needsApproval()], { holdSeconds: 0 });
    expect((await start()).results[0].content).toMatch(/waiting for the owner's approval.*\/requests\/req_/s);
    expect(ran).toEqual([]);
  });

  test("resuming never runs a call twice, its finished siblings included", async () => {
    const [first, second] = [needsApproval(), needsApproval()];
    const { start, resume, ran } = scripted([5, first, { name: "note", amount: 6 }, second], { pause: true });
    expect((await start()).paused[0]).toMatchObject({ type: "sayso_hold", name: "refund" });

    await owner.approve(await requestOf(second));
    expect((await resume()).paused).toMatchObject([{ toolCallId: "call_1" }]);
    await owner.approve(await requestOf(first));
    const { results, finished } = await resume();
    expect(finished).toBe(true);
    expect(ran.toSorted((a, b) => a - b)).toEqual([5, 6, first, second]);
    expect(results.map(({ content }) => content)).toEqual([
      "Refunded 5",
      `Refunded ${first}`,
      "Noted 6",
      `Refunded ${second}`,
    ]);
  });

  test("a resume value is never an approval", async () => {
    const { start, resume, proceed, ran } = scripted([needsApproval()], { pause: true });
    const { paused } = await start();
    for (const value of [true, { type: "approve" }, { decisions: [{ type: "approve" }] }]) {
      expect((await resume(value)).paused).toEqual(paused);
    }
    expect(ran).toEqual([]);
    await owner.approve(paused[0].request.id);
    expect((await proceed()).finished).toBe(true);
    expect(ran).toHaveLength(1);
  });

  test("two workers that resume one thread run an approved call once", async () => {
    const { start, resume, ran } = scripted([needsApproval()], { pause: true });
    await owner.approve((await start()).paused[0].request.id);
    await Promise.all([resume(), resume()]);
    expect(ran).toHaveLength(1);
  });

  test("reject, respond and edit reach the model after a pause", async () => {
    const calls = [needsApproval(), needsApproval(), needsApproval(), { name: "note", amount: needsApproval() }];
    const { start, resume, ran } = scripted(calls, { pause: true });
    await start();
    const ids = await Promise.all(calls.map((call) => requestOf(call.amount ?? call)));
    await owner.deny(ids[0], "Not this customer.");
    await owner.post(`/v1/requests/${ids[1]}/respond`, { text: "Refunded by hand." });
    await owner.sign({ type: "approval", requestIds: [ids[2]], editedArguments: { amount: 150 } });
    await owner.sign({ type: "approval", requestIds: [ids[3]], editedArguments: { amount: 160 } });
    expect((await resume()).results).toMatchObject([
      { status: "error", content: expect.stringContaining("Not this customer.") },
      { status: "success", content: "Refunded by hand." },
      { content: expect.stringMatching(/edited.*\{"amount":150\}\n\nRefunded 150$/s) },
      { content: expect.stringMatching(/edited.*\{"amount":160\}\n\nNoted 160$/s) },
    ]);
    expect(ran.toSorted()).toEqual([150, 160]);
  });

  test("arguments that the tool's schema refuses still go back to the model", async () => {
    const { results, finished } = await scripted([{ amount: 5, reason: 1 }], { pause: true }).start();
    expect(results).toMatchObject([{ status: "error", content: expect.stringContaining("reason") }]);
    expect(finished).toBe(true);
  });
});
