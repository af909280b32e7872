import { parseMandateText, tidyMandate } from "@sayso/mandate";
import { mandateText } from "@sayso/mandate/explain";
import { TEMPLATES } from "@sayso/mandate/templates";
import { parseJson } from "@sayso/protocol";
import { expect, test } from "vitest";
import { placeFaults } from "../src/mandate/editor/fault-places.ts";
import { readText } from "../src/mandate/editor/mandate-text.ts";
import { fieldsOf, readFields as readIn } from "../src/mandate/editor/rule-fields.ts";
import { settingFields, withSettings } from "../src/mandate/editor/setting-fields.ts";
import { faultAt } from "../src/mandate/editor/typed-values.ts";
import { withTemplate } from "../src/mandate/editor/with-rules.ts";

const readFields = (fields, others) => readIn(fields, others, 1);
const BIG = parseJson("9007199254740993");
const templates = TEMPLATES.map(({ build, fields }) =>
  build(Object.fromEntries(fields.map(({ name, example }) => [name, example]))),
);
const awkward = tidyMandate({
  name: "Awkward \u202E",
  rules: [
    {
      id: "a",
      effect: "allow",
      server: ["one"],
      tool: "a,b",
      expiresAt: "2027-06-01T10:00:30+02:00",
      when: [
        { arg: "k", oneOf: ["5", 5, "", " x", "two\nlines", "true", null, { a: [BIG] }] },
        { arg: "n", min: -1.5, max: BIG },
        { arg: "p", within: ["/two\nlines"] },
      ],
      limit: { per: "7d", calls: 0, sum: { arg: "n", max: BIG } },
    },
  ],
});

test("the JSON view and the rule form give back exactly what they were opened on", () => {
  for (const mandate of [...templates, awkward]) {
    expect(parseMandateText(mandateText(mandate))).toEqual(mandate);
    for (const rule of mandate.rules)
      expect(readIn(fieldsOf(rule), [], mandate.language ?? 1)).toEqual({
        rule,
        faults: [],
        language: mandate.language ?? 1,
      });
  }
  expect(mandateText(awkward)).toContain("Awkward \\u202e");
});

test("values keep their types and digits when they are typed again", () => {
  const [rule] = awkward.rules;
  const fields = fieldsOf(rule);
  const retyped = readFields({ ...fields, source: null, conditions: fields.conditions.slice(0, 2) }, []).rule;
  expect([retyped.when, retyped.limit]).toEqual([rule.when.slice(0, 2), rule.limit]);
});

test("the form takes what people type, and names what is ambiguous", () => {
  const condition = { key: 0, arg: " amount ", test: "range", text: "", min: ".5", max: " 0100 " };
  const limit = { per: "24 Hours", calls: "3", sumArg: "", sumMax: "" };
  const fields = { ...fieldsOf(), tool: "pay,  refund,", conditions: [condition], limit };
  expect(readFields(fields, [{ id: "allow-pay" }]).rule).toEqual({
    id: "allow-pay-2",
    effect: "allow",
    tool: ["pay", "refund"],
    when: [{ arg: "amount", min: 0.5, max: 100 }],
    limit: { per: "24h", calls: 3 },
  });
  const { faults } = readFields({ ...fields, id: "taken", conditions: [{ ...condition, max: "1,500" }] }, [
    { id: "taken" },
  ]);
  expect(faults.map(({ path }) => path.join("."))).toEqual(["id", "when.0.max"]);
});

test("a total is of the argument that a condition tests as a number, unless another is typed", () => {
  const conditions = [{ key: 0, arg: "cents", test: "range", text: "", min: "0", max: "9" }];
  const limitOf = (sumArg, sumMax) =>
    readFields({ ...fieldsOf(), tool: "pay", conditions, limit: { per: "1h", calls: "3", sumArg, sumMax } }, []).rule
      .limit;
  expect([limitOf("", "50").sum, limitOf("fee", "50").sum?.arg, limitOf("cents", "").sum]).toEqual([
    { arg: "cents", max: 50 },
    "fee",
    undefined,
  ]);
});

test.each([
  [{ test: "range", min: "9", max: "1" }, "This is greater than the upper bound, so no number fits."],
  [{ test: "within", text: "/a\n/b/*" }, /^Item 2 is a folder.*choose “matches a path pattern”/],
  [{ test: "host", arg: "$paths", text: "a.test" }, "This test does not fit $paths."],
  [{ test: "matches", text: "(a" }, "This is not a regular expression that Sayso can read: missing closing )."],
])("a fault is told in the form's words: %j", (typed, message) => {
  const conditions = [{ key: 0, arg: "a", text: "", min: "", max: "", ...typed }];
  expect(faultAt(readFields({ ...fieldsOf(), tool: "t", conditions }, []).faults, "when", 0)).toMatch(message);
});

test.each([
  ['{\n"name": "M",\n"rules": [{"id": "a", "tool": "t",\n"effect": "permit"}]}', 4, '"effect": "permit"'],
  ['\uFEFF{\n"name": "M", // note\n"rules": [],\n"colour": 1}', 4, '"colour": 1'],
  ['{\n"name": "M",\n"rules": [\n{"id": "a", "effect": "deny"}]}', 4, '{"id": "a", "effect": "deny"}'],
  ['{\n"name": "M"\n"rules": []}', 3, '"rules": []}'],
  ['{\n"name": "M",\n"name": "N"}', 3, '"name": "N"}'],
  ["[".repeat(100_000), 1, ""],
])("places fault %# in the text", (text, line, marked) => {
  const [fault] = placeFaults(text, readText(text).faults);
  expect([fault.line, text.slice(fault.from, fault.to)]).toEqual([line, marked]);
});

test.each([
  [
    { subject: "action", actions: ["shell"], place: "contained" },
    { action: "shell", contained: true },
  ],
  [
    { conditions: [{ key: 0, arg: "n", test: "range", text: "", moreThan: "0" }] },
    { when: [{ arg: "n", moreThan: 0 }] },
  ],
  [
    { conditions: [{ key: 0, arg: "$url", test: "host", text: "a.test" }] },
    { when: [{ arg: "$url", host: ["a.test"] }] },
  ],
  [
    { conditions: [{ key: 0, arg: "$command", test: "does", text: "read\nbuild" }] },
    { when: [{ arg: "$command", does: ["read", "build"] }] },
  ],
])("a rule says that it needs language 2: %j", (typed, rule) => {
  expect(readFields({ ...fieldsOf(), tool: "t", ...typed }, [])).toMatchObject({ rule, language: 2 });
});

test("nothing else that a form saves changes the language", () => {
  const mandate = { name: "M", rules: [] };
  expect(["t", ""].map((tool) => readFields({ ...fieldsOf(), tool }, []).language)).toEqual([1, 1]);
  expect(withSettings(mandate, { ...settingFields(mandate), name: "N" })).toEqual({ name: "N", rules: [] });
});

test("the sandbox's form reads its lists, and keeps what another tab changed", () => {
  const mandate = { language: 2, name: "M", rules: [] };
  const fields = { ...settingFields(mandate, "sandbox"), write: "", hosts: "A.test, b.test\r\n", ports: " 5432\n\n" };
  expect(withSettings({ ...mandate, name: "N", sandbox: { hide: ["~/.ssh"] } }, fields)).toEqual({
    ...mandate,
    name: "N",
    sandbox: { write: [], hide: ["~/.ssh"], hosts: ["a.test", "b.test"], ports: [5432] },
  });
});

test("a template brings its language and sandbox, and keeps the hosts that were there", () => {
  const own = { id: "own", effect: "deny", tool: "t" };
  const template = { language: 2, name: "Tight", sandbox: { hosts: ["a.test"], hide: ["~/.ssh"] }, rules: [] };
  expect(withTemplate({ name: "Observe only", sandbox: { hosts: ["b.test"] }, rules: [own] }, template, [own])).toEqual(
    {
      ...template,
      sandbox: { hosts: ["b.test", "a.test"], hide: ["~/.ssh"] },
      rules: [own],
    },
  );
});
