import { newNonce } from "@sayso/protocol";
import { expect, test } from "vitest";
import { call, HOUR, MINUTE, mandateWith, world } from "./world.ts";

const refunds = (limit) => ({ id: "refunds", effect: "allow", tool: "refund", limit: { per: "1h", ...limit } });
const refund = (amount, order = 0) => call("refund", { amount, order });
const allowedOf = (answers) => answers.filter(({ decision }) => decision === "allow").length;

test("racing calls never pass a limit, and sums are exact", async () => {
  const { owner, agent } = await world(refunds({ calls: 20, sum: { arg: "amount", max: 0.7 } }));
  expect(allowedOf(await Promise.all(Array.from({ length: 50 }, (_, order) => agent.decide(refund(0.1, order)))))).toBe(
    7,
  );
  expect((await owner.get(`/v1/agents/${agent.id}`)).budgets).toEqual([
    {
      ruleId: "refunds",
      per: "1h",
      calls: { used: 7, max: 20 },
      sum: { arg: "amount", used: "0.7", max: "0.7", left: "0" },
    },
  ]);
});

test("counts survive a restart and re-signing, and the window slides", async () => {
  const { host, owner, agent } = await world(refunds({ calls: 2 }));
  const decide = async () => (await agent.decide(refund(1))).decision;
  expect(await decide()).toBe("allow");
  host.advance(30 * MINUTE);
  await host.restart();
  expect(await decide()).toBe("allow");
  await owner.signMandate(agent.id, mandateWith(refunds({ calls: 2 })));
  expect(await decide()).toBe("pending");
  host.advance(30 * MINUTE);
  expect([await decide(), await decide()]).toEqual(["allow", "pending"]);
});

test("a longer window in a new mandate counts the earlier calls", async () => {
  const { host, owner, agent } = await world(refunds({ calls: 1 }));
  await agent.decide(refund(1));
  host.advance(72 * HOUR);
  await owner.signMandate(agent.id, mandateWith(refunds({ calls: 1, per: "7d" })));
  expect((await agent.decide(refund(1))).decision).toBe("pending");
});

test("a reply that is asked for again is charged once", async () => {
  const { agent } = await world(refunds({ calls: 2 }));
  const nonce = newNonce();
  await Promise.all([1, 2, 3].map(() => agent.decide(refund(1), { nonce })));
  expect((await agent.decide(refund(1))).decision).toBe("allow");
});

test("a denial outlasts a limit that refills", async () => {
  const { host, owner, agent } = await world(refunds({ calls: 1 }));
  await agent.decide(refund(1));
  host.advance(HOUR - MINUTE);
  await owner.deny(await agent.hold(refund(1)));
  host.advance(2 * MINUTE);
  expect((await agent.decide(refund(1))).cause).toBe("denied_by_owner");
});

test("a limit holds after a start under a clock that was days ahead", async () => {
  const { host, agent } = await world(refunds({ calls: 1 }));
  await agent.decide(refund(1));
  host.advance(72 * HOUR);
  await host.restart();
  await agent.decide(call("read"));
  host.advance(-72 * HOUR);
  expect((await agent.decide(refund(1))).decision).toBe("pending");
});
