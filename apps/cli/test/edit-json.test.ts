import fc from "fast-check";
import { expect, test } from "vitest";
import { parseJsonConfig } from "../src/clients/config-file.ts";
import { setJson } from "../src/clients/edit-json.ts";

const parse = (text) => parseJsonConfig("file.json", text);
const comments = (text) => text.match(/note/g)?.length;

const gap = fc.constantFrom("", " ", "\n  ", "\r\n\t", " /* note, */ ", " // note,\n");

/** An object of up to three members, with any spacing and comments between its tokens. */
const file = fc
  .tuple(fc.array(fc.tuple(gap, gap), { maxLength: 3 }), fc.boolean(), gap)
  .map(([members, trailingComma, last]) => {
    const written = members.map(([before, after], index) => `${before}"k${index}": [${index}, "x"]${after}`);
    return `{${written.join(",")}${trailingComma && members.length > 0 ? "," : ""}${last}}\n`;
  });

test("setting or removing a member changes that member alone, and keeps every comment", () => {
  const path = fc.constantFrom(["k0"], ["k1"], ["k2"], ["new"]);
  fc.assert(
    fc.property(file, path, fc.constantFrom(undefined, "a,\n b", { list: [1, 2] }), (before, [key], value) => {
      const after = setJson(before, [key], value);
      expect(parse(after)).toEqual({ ...parse(before), [key]: value });
      expect(comments(after)).toBe(comments(before));
    }),
    { numRuns: 2000 },
  );
});

test.each([
  ['{"a": [1, 2]}', ["a", -1], 3, '{"a": [1, 2, 3]}'],
  ['{"a": [1, 2]}', ["a"], ["x", "y"], '{"a": ["x", "y"]}'],
  ['{\n\t"a": 1 // one\n}', ["b", -1], 2, '{\n\t"a": 1, // one\n\t"b": [\n\t\t2\n\t]\n}'],
  ['{\n  "a": 1,\n  // two\n  "b": 2\n}', ["a"], undefined, '{\n  // two\n  "b": 2\n}'],
  [undefined, ["a"], 1, '{\n  "a": 1\n}\n'],
])("%j keeps its layout", (before, path, value, after) => {
  expect(setJson(before, path, value)).toBe(after);
});
