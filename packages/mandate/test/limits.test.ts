import { parseJson } from "@sayso/protocol";
import fc from "fast-check";
import { expect, test } from "vitest";
import { amountLeft, Ledger, limitsOf, requestTimes } from "../src/index.ts";
import { allow, bash, mandateOf, mcp, shell, verdictOf } from "./support/judge.ts";

const HOUR = 3_600_000;
const limited = (limit, ...when) => ({ ...allow(...when), limit: { per: "1h", ...limit } });

function spender(rules) {
  const [mandate, ledger] = [mandateOf(rules), new Ledger()];
  return (call, now = 0) => {
    const { decision, charges } = verdictOf(mandate, call, { now, ledger });
    for (const { ruleId, amount } of charges) ledger.record(ruleId, now, amount);
    return decision;
  };
}

test("the window slides", () => {
  const spend = spender([limited({ calls: 2 })]);
  const times = [0, 10, HOUR - 1, HOUR, HOUR + 9, HOUR + 10];
  expect(times.map((now) => spend(mcp({}), now)).join()).toBe("allow,allow,hold,allow,hold,allow");
});

test("a clock that steps back frees nothing", () => {
  const spend = spender([limited({ calls: 1 })]);
  expect([5 * HOUR, 0].map((now) => spend(mcp({}), now))).toEqual(["allow", "hold"]);
});

test("sums are exact", () => {
  const spend = spender([limited({ sum: { arg: "amount", max: 0.3 } })]);
  expect([0.1, 0.2, 1e-30, 0].map((amount) => spend(mcp({ amount }))).join()).toBe("allow,allow,hold,allow");
  expect([amountLeft("0.3", "0.1"), amountLeft("1e21", "1"), amountLeft("1", "2")]).toEqual([
    "0.2",
    "9".repeat(21),
    "0",
  ]);
});

test.each([
  {},
  { amount: -1 },
  { amount: "1" },
  { amount: [] },
  { amount: 1, Amount: 9 },
  { amount: [6, 6] },
  parseJson('{"amount":1e-999999999}'),
  parseJson('{"amount":1e999999999}'),
])("%j is held whatever else allows it", (args) => {
  const mandate = mandateOf([allow(), limited({ sum: { arg: "amount", max: 10 } })]);
  expect(verdictOf(mandate, mcp(args))).toMatchObject({ decision: "hold", rules: ["r1"], charges: [] });
});

test("every matching rule is charged", () => {
  const mandate = mandateOf([
    limited({ calls: 5 }),
    limited({ sum: { arg: "items.price", max: 10 } }),
    { ...limited({ calls: 0 }), tool: "other" },
  ]);
  expect(verdictOf(mandate, mcp({ items: [{ price: 1.5 }, { price: 2 }] })).charges).toEqual([
    { ruleId: "r0", amount: null },
    { ruleId: "r1", amount: "3.5" },
  ]);
  expect(limitsOf(mandate.mandate)[1]).toEqual({
    ruleId: "r1",
    per: "1h",
    windowMs: HOUR,
    sum: { arg: "items.price", max: "10" },
  });
});

test("a shell rule counts commands, and cannot count a loop", () => {
  const spend = spender([limited({ calls: 3 }, shell("deploy")), allow(shell("ls"))]);
  const lines = ["for i in 1; do deploy; done", "deploy; ls; deploy", "deploy; deploy", "deploy", "deploy"];
  expect(lines.map((line) => spend(bash(line))).join()).toBe("hold,allow,hold,allow,hold");
});

test("the ledger agrees with a plain list, in any order of time", () => {
  const time = fc.integer({ min: 0, max: 20 });
  fc.assert(
    fc.property(fc.array(fc.tuple(time, fc.nat(1000), fc.nat(5))), time, (steps, since) => {
      const ledger = new Ledger();
      let list = [];
      for (const [at, cents, chance] of steps) {
        if (chance === 0) ledger.forgetBefore(at);
        else ledger.record("r", at, String(cents / 100));
        list = chance === 0 ? list.filter((charge) => charge.at >= at) : [...list, { at, cents }];
      }
      const counted = list.filter(({ at }) => at > since);
      const sum = String(counted.reduce((total, { cents }) => total + cents, 0) / 100);
      expect(ledger.used("r", since)).toEqual({ calls: counted.length, sum });
    }),
  );
});

test("a mandate can change how long requests and denials last", () => {
  expect(requestTimes(null)).toEqual({ openMs: 24 * HOUR, coolingMs: 600_000 });
  const { mandate } = mandateOf([], { requests: { openFor: "3d", coolFor: "0s" } });
  expect(requestTimes(mandate)).toEqual({ openMs: 72 * HOUR, coolingMs: 0 });
});
