import { compileMandate, evaluate, readMandate } from "@sayso/mandate";
import fc from "fast-check";
import { afterEach, expect, test, vi } from "vitest";
import { forecast, verdictOn } from "../src/checks/forecast.ts";

afterEach(() => vi.useRealTimers());

const moment = fc.integer({ min: 1, max: 4 }).map((second) => second * 1000);
const expiry = fc.option(
  moment.map((time) => new Date(time).toISOString()),
  { nil: undefined },
);
const rule = fc.record({ effect: fc.constantFrom("allow", "hold", "deny"), expiresAt: expiry });
const mandate = fc.tuple(expiry, fc.array(rule, { maxLength: 2 })).map(([expiresAt, rules]) => {
  const named = rules.map((each, index) => ({ ...each, id: `r${index}`, tool: "*" }));
  return compileMandate(readMandate({ name: "Test", expiresAt, rules: named }));
});

test("a forecast never changes a verdict, whatever expired, was revoked or was re-signed meanwhile", () => {
  fc.assert(
    fc.property(
      mandate,
      fc.option(mandate, { freq: 2 }),
      moment,
      moment,
      fc.boolean(),
      (first, next, early, now, revoked) => {
        const call = { server: "files", tool: "read", arguments: {} };
        vi.setSystemTime(early);
        forecast(first, call);
        expect(verdictOn(next ?? first, call, now, revoked)).toEqual(evaluate(next ?? first, call, { now, revoked }));
      },
    ),
    { numRuns: 1000 },
  );
});
