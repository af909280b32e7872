import { parseJson } from "@sayso/protocol";
import { expect, it } from "vitest";
import { readMandate } from "../src/index.ts";
import { TEMPLATES } from "../src/templates/index.ts";
import { templateUpdateOf } from "../src/update/index.ts";
import { readPin } from "./pinned/pins.ts";

const older = readPin(1, "mandates.jsonl").map((line) => parseJson(line));
const first = (name) => older.find((mandate) => mandate.name === name);
const today = (id, values = {}) => TEMPLATES.find((template) => template.id === id).build(values);

it.each([
  ["Coding agent", "coding-agent"],
  ["Read-only", "read-only"],
])("the first release's %s becomes today's", (name, id) => {
  const { template, mandate, kept } = templateUpdateOf(first(name));
  expect([template.id, mandate.rules, mandate.sandbox, kept]).toEqual([id, today(id).rules, today(id).sandbox, []]);
  expect(templateUpdateOf(mandate)).toBeUndefined();
});

it.each(["Files server", "Payments with a cap"])(
  "%s keeps the values that were filled in, and gets no others",
  (name) => {
    const before = first(name);
    const rules = before.rules.map((rule) =>
      rule.when && rule.effect === "allow" ? { ...rule, id: `my-${rule.id}` } : rule,
    );
    const allowing = (mandate) => mandate.rules.filter(({ effect, when }) => effect === "allow" && when);
    for (const mandate of [before, { ...before, rules }]) {
      expect(allowing(readMandate(templateUpdateOf(mandate).mandate))).toEqual(allowing(mandate));
    }
  },
);

it("keeps the person's settings and rules, and does not bring back what they removed or narrowed", () => {
  const before = first("Coding agent");
  const own = { id: "grave", effect: "deny", tool: "deploy" };
  const narrowed = { id: "edit-project", effect: "allow", tool: "Edit", when: [{ arg: "$paths", within: ["/a/b"] }] };
  const rules = [...before.rules.filter(({ id }) => id !== "web-search" && id !== narrowed.id), narrowed, own];
  const { mandate, kept } = templateUpdateOf({ ...before, name: "Mine", default: "deny", safeVariables: ["A"], rules });
  const ids = readMandate(mandate).rules.map(({ id }) => id);
  expect(kept).toEqual([narrowed, own]);
  expect(mandate).toMatchObject({
    language: 2,
    name: "Mine",
    default: "deny",
    safeVariables: expect.arrayContaining(["A", "CI"]),
  });
  expect(ids.filter((id) => /^(web-search|edit-project|grave)/.test(id))).toEqual(["grave-2", "edit-project", "grave"]);
});

it("offers nothing for a mandate that only borrowed a rule", () => {
  expect(templateUpdateOf({ name: "M", rules: first("Coding agent").rules.slice(0, 1) })).toBeUndefined();
});
