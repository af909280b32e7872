import * as seven from "ai";
import * as six from "ai-6";
import { describe, expect, test } from "vitest";
import * as z from "zod";
import { saysoTools } from "../src/ai/index.ts";
import { shops } from "./support/shop.ts";

const openShop = await shops();

/** Asks for the refunds, and once it has results, notes them and ends. */
function scriptedModel(amounts) {
  const told = {};
  async function doGenerate({ prompt }) {
    for (const { toolCallId, output } of prompt.flatMap(({ role, content }) => (role === "tool" ? content : [])))
      told[toolCallId] = output.value;
    const ends = Object.keys(told).length > 0;
    const calls = amounts.map((amount) => ({
      type: "tool-call",
      toolCallId: `${amount}`,
      toolName: "refund",
      input: `{"amount":${amount}}`,
    }));
    return {
      content: ends ? [] : calls,
      finishReason: { unified: ends ? "stop" : "tool-calls" },
      usage: { inputTokens: {}, outputTokens: {} },
      warnings: [],
    };
  }
  async function doStream(options) {
    const { content, ...end } = await doGenerate(options);
    return { stream: ReadableStream.from([...content, { type: "finish", ...end }]) };
  }
  return {
    specificationVersion: "v3",
    provider: "scripted",
    modelId: "scripted",
    supportedUrls: {},
    doGenerate,
    doStream,
    told,
  };
}

describe.each([
  ["7, generateText", seven, seven.generateText],
  ["7, streamText", seven, seven.streamText],
  ["6, generateText", six, six.generateText],
  ["6, streamText", six, six.streamText],
])("AI SDK %s", (_name, ai, generate) => {
  function chatOf(shop, amounts, options = {}, toolOptions = {}) {
    const model = scriptedModel(amounts);
    const refund = ai.tool({ inputSchema: z.object({ amount: z.number() }), execute: shop.refund, ...toolOptions });
    const messages = [{ role: "user", content: "Go" }];
    /** Gives the number of approvals asked for, and says yes to each for the next turn. */
    async function turn() {
      const tools = saysoTools(shop.sayso, { refund }, options);
      const result = await generate({ model, tools, messages, stopWhen: ai.stepCountIs(3) });
      messages.push(...((await result.responseMessages) ?? (await result.response).messages));
      const asked = (await result.content).filter(({ type }) => type === "tool-approval-request");
      const content = asked.map(({ approvalId }) => ({ type: "tool-approval-response", approvalId, approved: true }));
      messages.push({ role: "tool", content });
      return asked.length;
    }
    return { turn, told: model.told };
  }

  test("a held call asks for approval, and the model hears each answer", async () => {
    const shop = await openShop({ holdSeconds: 0 });
    const { turn, told } = chatOf(shop, [1, 100, 200, 300, 400, 500, 600]);
    expect([await turn(), shop.paid]).toEqual([6, [1]]);
    await shop.approve(100);
    await shop.approve(200, { amount: 20 });
    await shop.deny(300, "Too much");
    await shop.respond(400, "Paid by hand.");
    await shop.approve(500, { amount: "all" });
    expect([await turn(), shop.paid.sort()]).toEqual([0, [1, 100, 20]]);
    expect(told).toEqual({
      1: "Paid 1.",
      100: "Paid 100.",
      200: expect.stringContaining('in place of yours: {"amount":20}\n\nPaid 20.'),
      300: expect.stringMatching(/Action NOT executed: .*Too much/),
      400: expect.stringContaining("Paid by hand."),
      500: expect.stringContaining("does not fit the tool's schema"),
      // Law 4: the SDK's own approval ran nothing.
      600: expect.stringContaining("waiting for the owner's approval"),
    });
  });

  test.each([true, false])("with pause %s, each call is decided once", async (pause) => {
    const shop = await openShop();
    await chatOf(shop, [1, 0, 1000], { pause }).turn();
    expect(await shop.logged()).toEqual(["deny", "error", "ok"]);
  });

  test("a tool keeps its own approval, its stream and its output for the model", async () => {
    const shop = await openShop();
    const { turn, told } = chatOf(
      shop,
      [1],
      {},
      {
        needsApproval: true,
        async *execute(input) {
          yield "Paying.";
          yield shop.refund(input);
        },
        toModelOutput: ({ output }) => ({ type: "text", value: output.toUpperCase() }),
      },
    );
    expect([await turn(), await turn(), told, await shop.logged()]).toEqual([1, 0, { 1: "PAID 1." }, ["ok"]]);
  });
});

test("a tool that runs elsewhere is refused", async () => {
  const { sayso } = await openShop();
  expect(() => saysoTools(sayso, { ask: { inputSchema: z.object({}) } })).toThrow("no execute function");
});
