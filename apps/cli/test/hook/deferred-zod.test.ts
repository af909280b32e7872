import fc from "fast-check";
import { expect, test, vi } from "vitest";

const real = await import("@sayso/protocol");
vi.resetModules();
vi.doMock("zod/mini", () => import("../../src/hook/deferred-zod.ts"));
const deferred = await import("@sayso/protocol");

const HASH = "a".repeat(64);
const ID = `agt_${"0".repeat(24)}`;
const TIME = "2026-12-25T20:00:00.000Z";
const REQUEST = { id: ID, url: "http://localhost/requests/1", expiresAt: TIME };
const DECISION = {
  ...{ v: 1, type: "decision", time: TIME, agentId: ID, callHash: HASH, mandate: HASH, rules: ["a"], evaluator: 1 },
  ...{ nonce: "n".repeat(16), verdict: "allow", cause: "approval", requestId: ID, approvals: [HASH] },
};

const SAMPLES = {
  callSchema: { server: "s", tool: "t", arguments: { a: 1 }, context: { cwd: "/", links: { "/a": "/b" } } },
  decisionAnswerSchema: { decision: "allow", reason: "", receipt: "r", consistency: ["c"], request: REQUEST },
  decisionEntrySchema: DECISION,
  entrySchema: DECISION,
  agentStatusSchema: { id: ID, name: "A", frozen: false, mandate: null, restore: HASH, time: TIME },
  evidenceSchema: { v: 1, format: "sayso-evidence", checkpoint: "c", entries: [{ index: 0, entry: "", proof: [] }] },
};

const ODD_VALUES = [
  ...[undefined, null, true, 0, -0, -1, 1.5, 2 ** 53, Number.NaN, new real.ExactNumber("1e999"), [], [1], [[]], {}],
  ...["", "allow", "toString", "x".repeat(15), "x".repeat(129), "x".repeat(257), "🙂".repeat(8), "🙂".repeat(100)],
  ...[`${HASH}\n`, HASH.toUpperCase(), "2026-02-30T00:00:00.000Z", "2026-12-25T24:00:00.000Z", "2026-12-25T20:00:00Z"],
  ...["+012026-12-25T20:00:00.000Z", "0000-01-01T00:00:00.000Z", "2026-12-25 20:00:00.000Z"],
];

/** Every copy of a value in which one part is replaced, removed or added. */
function variantsOf(value, odd) {
  if (typeof value !== "object" || value === null) return [odd];
  const withPart = (key, part) => (Array.isArray(value) ? value.with(key, part) : { ...value, [key]: part });
  const changed = Object.keys(value).flatMap((key) => variantsOf(value[key], odd).map((part) => withPart(key, part)));
  if (Array.isArray(value)) return [odd, ...changed];
  const removed = Object.keys(value).map((key) => Object.fromEntries(Object.entries(value).filter(([k]) => k !== key)));
  return [odd, ...changed, ...removed, withPart("extra", odd), withPart("__proto__", odd)];
}

const outcomeOf = ({ success, data, error }) => ({ success, data, paths: error?.issues.map(({ path }) => path) });

test.each(Object.entries(SAMPLES))("%s accepts and refuses exactly what zod does", (name, sample) => {
  expect(deferred[name]).toHaveProperty("kind");
  expect(real[name].safeParse(sample).success).toBe(true);
  const compare = (odd) => {
    for (const value of variantsOf(sample, odd)) {
      expect(outcomeOf(deferred[name].safeParse(value))).toEqual(outcomeOf(real[name].safeParse(value)));
    }
  };
  ODD_VALUES.forEach(compare);
  fc.assert(fc.property(fc.jsonValue(), compare), { numRuns: 10 });
});

test("what an allowed call reads passes without zod, which would copy it", () => {
  for (const name of ["callSchema", "decisionAnswerSchema", "decisionEntrySchema"]) {
    expect(deferred[name].safeParse(SAMPLES[name]).data).toBe(SAMPLES[name]);
  }
});
