import { Agent, RunState, run, setTracingDisabled, tool, Usage, webSearchTool } from "@openai/agents";
import { expect, onTestFinished, test, vi } from "vitest";
import * as z from "zod";
import { TwoSteps } from "../src/library/two-steps.ts";
import { approveAnswered, saysoTools } from "../src/openai-agents/index.ts";
import { shops } from "./support/shop.ts";

setTracingDisabled(true);
const openShop = await shops();

function agentOf(shop, amounts, options = {}, toolOptions = {}) {
  const told = {};
  const model = {
    async getResponse({ input }) {
      for (const { type, callId, output } of input) if (type === "function_call_result") told[callId] = output.text;
      const calls = amounts.map((amount) => ({
        type: "function_call",
        callId: `${amount}`,
        name: "refund",
        arguments: `{"amount":${amount}}`,
      }));
      const end = {
        type: "message",
        role: "assistant",
        status: "completed",
        content: [{ type: "output_text", text: "Done." }],
      };
      return { usage: new Usage(), output: Object.keys(told).length > 0 ? [end] : calls };
    },
  };
  const parameters = z.object({ amount: z.number() });
  const refund = tool({ name: "refund", description: "", parameters, execute: shop.refund, ...toolOptions });
  return Object.assign(new Agent({ name: "Shop", model, tools: saysoTools(shop.sayso, [refund], options) }), { told });
}

test("a run is interrupted until it is answered, and the model hears each answer", async () => {
  const shop = await openShop();
  async function resume({ state }) {
    const agent = agentOf(shop, []);
    const restored = await RunState.fromString(agent, state.toString());
    await approveAnswered(restored);
    return run(agent, restored);
  }
  let result = await run(agentOf(shop, [1, 100, 200, 300, 400]), "Go");
  expect([result.interruptions.length, shop.paid]).toEqual([4, [1]]);
  await shop.approve(100);
  await shop.approve(200, { amount: 20 });
  await shop.deny(300, "Too much");
  result = await resume(result);
  expect(result.interruptions.map((item) => item.arguments)).toEqual(['{"amount":400}']);
  await shop.respond(400, "Paid by hand.");
  result = await resume(result);

  expect([result.finalOutput, shop.paid.sort()]).toEqual(["Done.", [1, 100, 20]]);
  expect(result.lastAgent.told).toEqual({
    1: "Paid 1.",
    100: "Paid 100.",
    200: expect.stringContaining('in place of yours: {"amount":20}\n\nPaid 20.'),
    300: expect.stringMatching(/^Action NOT executed: .*Too much/),
    400: "Paid by hand.",
  });
});

test.each([true, false])("with pause %s, each call is decided once", async (pause) => {
  const shop = await openShop();
  await run(agentOf(shop, [1, 0, 1000], { pause }), "Go");
  expect(await shop.logged()).toEqual(["deny", "error", "ok"]);
});

test("law 4: the SDK's own approval runs nothing", async () => {
  const shop = await openShop({ holdSeconds: 0 });
  const agent = agentOf(shop, [100]);
  const { state, interruptions } = await run(agent, "Go");
  state.approve(interruptions[0]);
  await run(agent, state);
  expect([shop.paid, agent.told[100]]).toEqual([[], expect.stringContaining("waiting for the owner's approval")]);
});

test("a tool's own approval comes first, and its output schema does not hide a refusal", async () => {
  const shop = await openShop();
  const agent = agentOf(shop, [1000], {}, { needsApproval: true, outputSchema: z.object({ paid: z.number() }) });
  const { state, interruptions } = await run(agent, "Go");
  await approveAnswered(state);
  expect(state._context.isToolApproved({ toolName: "refund", callId: "1000", agent })).toBeUndefined();
  state.approve(interruptions[0]);
  await run(agent, state);
  expect([agent.told[1000], await shop.logged()]).toEqual([expect.stringContaining("NOT executed"), ["deny"]]);
});

test("a tool that cannot be judged is refused", async () => {
  const { sayso } = await openShop();
  expect(() => saysoTools(sayso, [webSearchTool()])).toThrow("only function tools");
});

test("a kept ruling serves only its own call, once, and not for long", async () => {
  const shop = await openShop();
  const steps = new TwoSteps(shop.sayso, "refund", {});
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"], shouldAdvanceTime: true });
  onTestFinished(() => vi.useRealTimers());
  for (const callId of ["a", "b"]) await steps.shouldPause(callId, { amount: 1 });
  await shop.freeze();
  expect(await steps.rulingOn("a", { amount: 2 })).toMatchObject({ code: "frozen" });
  expect(await steps.rulingOn("a", { amount: 1 })).toMatchObject({ by: "mandate" });
  expect(await steps.rulingOn("a", { amount: 1 })).toMatchObject({ code: "frozen" });
  vi.advanceTimersByTime(60_000);
  expect(await steps.rulingOn("b", { amount: 1 })).toMatchObject({ code: "frozen" });
  expect(await shop.logged()).toContain("not_forwarded");
});
