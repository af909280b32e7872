import fc from "fast-check";
import { expect, test } from "vitest";
import { parseJsonConfig } from "../../src/clients/config-file.ts";
import { addJson, removeJson } from "../../src/clients/splice/json.ts";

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

test("adding or removing a member changes that member alone, and keeps every comment", () => {
  const value = fc.constantFrom("a,\n b", { list: [1, 2] });
  fc.assert(
    fc.property(file, fc.constantFrom("k0", "k1", "k2"), value, (before, key, value) => {
      const [added, removed] = [addJson(before, ["new"], value), removeJson(before, [key])];
      expect(parse(added)).toEqual({ ...parse(before), new: value });
      expect(parse(removed)).toEqual({ ...parse(before), [key]: undefined });
      expect([comments(added), comments(removed)]).toEqual([comments(before), comments(before)]);
    }),
    { numRuns: 1000 },
  );
});

test.each([
  ['{"a": [1, 2]}', ["a", -1], '{"a": [1, 2, 3]}', ["a", 2]],
  ['{\r\n\t"a": 1\r\n}', ["b", -1], '{\r\n\t"a": 1,\r\n\t"b": [\r\n\t\t3\r\n\t]\r\n}', ["b"]],
  ["{}\n", ["a"], '{\n  "a": 3\n}\n', ["a"]],
])("%j keeps its layout, and gets it back", (before, path, after, added) => {
  expect(addJson(before, path, 3)).toBe(after);
  expect(removeJson(after, added)).toBe(before);
});

test("one item of a list goes, and not those after it", () => {
  expect(removeJson('{"a": [1, 2, 3]}', ["a", 0])).toBe('{"a": [2, 3]}');
});
