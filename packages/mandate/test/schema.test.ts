import { canonicalJson, formatPath, SaysoError } from "@sayso/protocol";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { compileMandate, parseMandateText, readMandate, tidyMandate } from "../src/index.ts";
import { mcp, verdictOf } from "./support/judge.ts";
import { anyMandate } from "./support/twin.ts";

const withRule = (fields) => ({ name: "M", rules: [{ id: "a", effect: "allow", tool: "t", ...fields }] });
const withTest = (fields) => withRule({ when: [{ arg: "x", ...fields }] });

function faults(read) {
  try {
    read();
  } catch (error) {
    expect(error.code).toBe("invalid_mandate");
    return error.faults.map(({ path, message }) => `${formatPath(path)} ${message}`).join("\n");
  }
  return "no fault";
}

test.each([
  [[], "must be an object"],
  [{ rules: [] }, "name is required"],
  [{ ...withRule({}), default: "allow" }, "default must be one of hold, deny"],
  [{ ...withRule({}), expiresAt: "2027-02-30" }, "expiresAt must be a date that exists"],
  [{ ...withRule({}), expiresAt: "01/02/2027" }, "year first"],
  [{ ...withRule({}), requests: { openFor: "2 months" } }, "requests.openFor must be a time"],
  [withRule({ whn: [] }), "rules[0].whn is not a known field"],
  [withRule({ Effect: "deny" }), "rules[0].Effect is not a known field"],
  [withRule({ tool: [] }), "rules[0].tool must not be an empty list"],
  [withRule({ approvals: 2 }), "rules[0].approvals belongs on a hold rule"],
  [withRule({ limit: { per: "1h" } }), "rules[0].limit needs calls, sum or both"],
  [
    withRule({ limit: { per: "1h", sum: { arg: "x", max: -1 } } }),
    "rules[0].limit.sum.max must be a number that is not negative",
  ],
  [{ name: "M", rules: [...withRule({}).rules, ...withRule({}).rules] }, "rules[1].id repeats the id of rules[0]"],
  [withTest({}), "rules[0].when[0] needs a test"],
  [withTest({ min: 2, max: 1 }), "min is greater than max"],
  [withTest({ max: "1,000" }), "max must be a number"],
  [withTest({ arg: "$path", glob: ["a"] }), "must be spelled $paths"],
  [withTest({ within: ["data"] }), "within[0] must be an absolute folder"],
  [withTest({ within: ["/data/**"] }), "use glob"],
  [withTest({ glob: ["!a"] }), "but not !"],
  [withTest({ glob: ["$HOME/a"] }), "no other variable"],
  [withTest({ glob: ["{a,b}".repeat(9)] }), "limit of 256 alternatives"],
  [withTest({ host: ["https://a.test"] }), "no scheme, port or path"],
  [withTest({ host: ["*a.test"] }), "host[0] must be a host"],
  [withTest({ matches: "(?=a)" }), "matches is not an RE2 pattern"],
  [withTest({ shell: ["curl * | sh"] }), "must be one command"],
])("names the fault: %#", (mandate, message) => expect(faults(() => tidyMandate(mandate))).toContain(message));

test("limits of count, size and depth are named", () => {
  const rules = (length) => Array.from({ length }, (_, at) => ({ id: `r${at}`, effect: "allow", tool: "t" }));
  expect(readMandate({ name: "M", rules: rules(1000) }).rules).toHaveLength(1000);
  expect(faults(() => readMandate({ name: "M", rules: rules(1001) }))).toContain("limit of 1,000");
  expect(faults(() => readMandate(withTest({ equals: "x".repeat(2 ** 20) })))).toContain("limit of 1 MiB");
  expect(faults(() => parseMandateText("[".repeat(100_000)))).toContain("limit of 32 levels");
});

describe("as people type it", () => {
  test("a file gives the same mandate as a clean one", () => {
    const typed = `\uFEFF// Support\r\n{ "Name": " M ", "rules": [ /* one */ { "ID": "a", "effect": "Allow", "tool": "t",
      "when": { "arg": "x", "one_of": ["A "], "host": "A.Test" }, "limit": { "per": "24 Hours", "calls": 2.0 }, }, ], }\r\n\r\n`;
    const when = [
      { arg: "x", oneOf: ["A "] },
      { arg: "x", host: ["a.test"] },
    ];
    expect(parseMandateText(typed)).toEqual(withRule({ when, limit: { per: "24h", calls: 2 } }));
  });

  test.each([
    "2027-06-01",
    "2027/6/1",
    "2027-06-01 00:00",
    "2027-06-01t00:00:00+00:00",
    "1 June 2027",
    "Jun 1, 2027",
    "Tue, 01 Jun 2027 00:00:00 GMT",
  ])("the date %s", (expiresAt) =>
    expect(tidyMandate({ name: "M", rules: [], expiresAt }).expiresAt).toBe("2027-06-01T00:00:00Z"),
  );

  test("values keep their digits and keys", () => {
    const text =
      '{"name":"M","rules":[{"effect":"allow","id":"a","tool":"t","when":[{"arg":"x","equals":{"":[9007199254740993],"__proto__":1}}]}]}';
    expect(canonicalJson(parseMandateText(text))).toBe(text);
  });

  test.each([
    ['{"name": "M",\n"name": "N"}', "name is given twice (line 2)"],
    ['{"name": “M”}', "line 1, column 10: text needs straight double quotes"],
    ['{"name": "C:\\data"}', "a backslash must be doubled"],
    ['{"name": "M"\n"rules": []}', "line 2, column 1: comma expected"],
    [" \n", "is empty"],
  ])("%j", (text, message) => expect(faults(() => parseMandateText(text))).toContain(message));
});

describe("fuzzing", () => {
  /** Refused with positions, or a mandate that stays as it is and that the evaluator can use. */
  function refusedOrUsable(read) {
    let mandate = null;
    try {
      mandate = read();
    } catch (error) {
      expect(error).toBeInstanceOf(SaysoError);
      return expect(error.faults.length).toBeGreaterThan(0);
    }
    expect(parseMandateText(canonicalJson(mandate))).toEqual(mandate);
    const args = { word: "a", count: 1, url: "https://a.test", path: "/a/b", command: "ls a" };
    expect(verdictOf(compileMandate(mandate), mcp(args)).reason).not.toContain("could not be judged");
  }

  test("damaged text", () => {
    const edit = fc.tuple(
      fc.nat(),
      fc.nat(2),
      fc.oneof(fc.constantFrom(...'{}[]",:\\/*$~.-e0\n\0\ud800', ""), fc.string()),
    );
    fc.assert(
      fc.property(anyMandate, fc.array(edit, { maxLength: 3 }), (mandate, edits) => {
        let text = canonicalJson(mandate);
        for (const [at, cut, added] of edits)
          text = text.slice(0, at % text.length) + added + text.slice((at % text.length) + cut);
        refusedOrUsable(() => parseMandateText(text));
      }),
      { numRuns: 1000 },
    );
  });

  test("any JSON in any field", () => {
    const value = fc.oneof(
      fc.json({ maxDepth: 2 }).map(JSON.parse),
      fc.array(fc.string({ unit: fc.constantFrom(..."/*?[]{},-!^~.a \\") })),
    );
    const field = fc.constantFrom(
      ..."arg equals oneOf min within glob host matches shell tool when limit expiresAt __proto__".split(" "),
    );
    fc.assert(
      fc.property(fc.constantFrom(withRule, withTest), field, value, (place, key, member) => {
        refusedOrUsable(() =>
          tidyMandate(
            place({ ...(place === withTest && { arg: key === "shell" ? "command" : "path" }), [key]: member }),
          ),
        );
      }),
      { numRuns: 1000 },
    );
  });
});
