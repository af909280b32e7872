import fc from "fast-check";
import { expect, test } from "vitest";
import { compileMandate, evaluate, readMandate } from "../src/index.ts";
import { allow, deny, hold, mandateOf, mcp, NOW, verdictOf } from "./support/judge.ts";
import { anyCall, anyMandate, numbered, ruleOf, slowDecision } from "./support/twin.ts";

const STRICTNESS = { allow: 0, hold: 1, deny: 2 };
const judge = (mandate, call, at) => verdictOf(compileMandate(readMandate(mandate)), call, at);
const withRule = (mandate, rule) => ({ ...mandate, rules: numbered([...mandate.rules, { tool: "*", ...rule }]) });

const inEitherLanguage = fc
  .tuple(anyMandate, fc.constantFrom({}, { language: 2 }))
  .map((parts) => Object.assign({}, ...parts));

function law(name, check, extra = fc.constant(null), numRuns = 400) {
  test(name, () =>
    fc.assert(
      fc.property(inEitherLanguage, anyCall, extra, (...given) => void check(...given)),
      { numRuns },
    ),
  );
}

law(
  "the evaluator agrees with its slow twin",
  (mandate, call, chance) => {
    const at = { now: NOW, revoked: chance === 9 };
    expect(judge(mandate, call, at).decision).toBe(slowDecision(mandate, call, at));
  },
  fc.integer({ min: 0, max: 9 }),
  2500,
);

law(
  "a long mandate, whose rules are indexed, decides as the twin does",
  (mandate, call) => {
    const idle = Array.from({ length: 40 }, () => ({ ...allow({ arg: "absent", equals: "x" }), tool: "*" }));
    const long = { ...mandate, rules: numbered([...mandate.rules, ...idle]) };
    expect(judge(long, call).decision).toBe(slowDecision(mandate, call, { now: NOW }));
  },
  undefined,
  2500,
);

law("deny beats hold and allow", (mandate, call) => {
  expect(judge(withRule(mandate, deny()), call).decision).toBe("deny");
});

law("hold beats allow and the default", (mandate, call) => {
  const withoutDeny = { ...mandate, rules: mandate.rules.filter(({ effect }) => effect !== "deny") };
  expect(judge(withRule(withoutDeny, hold()), call).decision).toBe("hold");
});

law("nothing is allowed without an allow rule", (mandate, call) => {
  const rules = mandate.rules.filter(({ effect }) => effect !== "allow");
  expect(judge({ ...mandate, rules }, call).decision).not.toBe("allow");
});

law("order is irrelevant", (mandate, call) => {
  expect(judge({ ...mandate, rules: mandate.rules.toReversed() }, call)).toEqual(judge(mandate, call));
});

law("a repeated rule is irrelevant", (mandate, call) => {
  expect(judge(withRule(mandate, mandate.rules[0]), call).decision).toBe(judge(mandate, call).decision);
});

law(
  "another deny rule never loosens",
  (mandate, call, rule) => {
    const [before, after] = [mandate, withRule(mandate, rule)].map((each) => STRICTNESS[judge(each, call).decision]);
    expect(after).toBeGreaterThanOrEqual(before);
  },
  ruleOf(fc.constant("deny")),
);

law(
  "unknown never allows, and never softens a deny",
  (mandate, plain, effect) => {
    const call = { ...plain, arguments: { ...plain.arguments, odd: "not a number" } };
    const before = judge(mandate, call).decision;
    const after = judge(withRule(mandate, { effect, when: [{ arg: "odd", min: 0 }] }), call).decision;
    expect(after).toBe(before === "allow" && effect !== "allow" ? "hold" : before);
  },
  fc.constantFrom("allow", "hold", "deny"),
);

law("a revoked or expired mandate allows nothing, and still denies", (mandate, call) => {
  const expired = judge({ ...mandate, expiresAt: new Date(NOW).toISOString() }, call).decision;
  expect(expired).toBe(judge(mandate, call, { revoked: true }).decision);
  expect(STRICTNESS[expired]).toBeGreaterThanOrEqual(Math.max(1, STRICTNESS[judge(mandate, call).decision]));
});

law("a reason never holds an argument's value", (mandate, call) => {
  expect(judge(mandate, call).reason).not.toMatch(/\.test|\/|git|nonsense/);
});

test("an error in the evaluator never ends in allow", () => {
  const mandate = mandateOf([
    { ...allow(), limit: { per: "1h", calls: 5 } },
    { ...hold(), tool: "other", approvals: 3 },
  ]);
  const ledger = {
    used() {
      throw new Error("broken");
    },
  };
  expect(verdictOf(mandate, mcp({}), { ledger })).toMatchObject({ decision: "hold", approvals: 3, charges: [] });
  expect(verdictOf(mandateOf([allow()]), mcp({}), { now: Number.NaN }).decision).toBe("hold");
});

test("an agent without a mandate has every call held", () => {
  expect(evaluate(null, mcp({}), { now: NOW })).toMatchObject({ decision: "hold", rules: [], approvals: 1 });
});

test("the largest quorum applies, even of a rule that only may match", () => {
  const mandate = mandateOf([hold(), { ...hold({ arg: "amount", min: 1000 }), approvals: 2 }]);
  expect([5, 5000, "5000"].map((amount) => verdictOf(mandate, mcp({ amount })).approvals)).toEqual([1, 2, 2]);
});
