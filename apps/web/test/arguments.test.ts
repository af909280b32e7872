import { canonicalJson, parseJson } from "@sayso/protocol";
import fc from "fast-check";
import { expect, test } from "vitest";
import { fitsFields, inReadingOrder, needsQuotes } from "../src/calls/layout.ts";
import { prettyJson } from "../src/calls/pretty-json.ts";
import { parseArguments, withTyped } from "../src/requests/edited-arguments.ts";
import { asInTextBox, withLineEndsOf } from "../src/requests/line-ends.ts";

test("indented JSON is the same value", () => {
  fc.assert(
    fc.property(fc.json(), (text) => {
      const value = parseJson(text);
      expect(canonicalJson(parseJson(prettyJson(value)))).toBe(canonicalJson(value));
    }),
  );
  expect(prettyJson(parseJson('{"n":[12345678901234567890]}'))).toBe('{\n  "n": [\n    12345678901234567890\n  ]\n}');
});

test("deep or wide arguments are shown as JSON, whose size indentation does not multiply", () => {
  const text = `${"[".repeat(120)}${"1,".repeat(5000)}1${"]".repeat(120)}`;
  expect(fitsFields(parseJson(text))).toBe(false);
  expect(fitsFields({ list: Array(100).fill("x".repeat(50_000)) })).toBe(false);
  expect(fitsFields({ ["x".repeat(1e6)]: 1 })).toBe(false);
  expect(fitsFields({ path: "/a", content: "x".repeat(1e6) })).toBe(true);
  expect(fitsFields({ list: Array(1000).fill(1) })).toBe(false);
  expect(prettyJson(parseJson(text)).length).toBeLessThan(1.1 * text.length);
});

test("the target comes first and bulky text last", () => {
  const names = (object) => inReadingOrder(object).map(([name]) => name);
  expect(names({ content: "a\nb", mode: 1, path: "/a" })).toEqual(["path", "mode", "content"]);
  expect(names({ destination: "/b", source: "/a" })).toEqual(["source", "destination"]);
});

test("text that could be misread is quoted", () => {
  expect(["", " a", "/tmp ", "100", "1e3", "true", "null", "[]", '"a"'].filter((text) => !needsQuotes(text))).toEqual(
    [],
  );
  expect(["a b", "/tmp", "1.2.3", "truth"].filter(needsQuotes)).toEqual([]);
});

test("an edit changes only what was typed, and keeps types and Windows line ends", () => {
  const original = parseArguments(
    '{"__proto__":1,"id":12345678901234567890,"code":"1","n":1,"file":"a\\r\\nb","mixed":"a\\rb"}',
  );
  const typed = new Map(Object.entries({ code: "2", n: "2", file: "a\nc" }));
  expect(canonicalJson(withTyped(original, typed))).toBe(
    '{"__proto__":1,"code":"2","file":"a\\r\\nc","id":12345678901234567890,"mixed":"a\\rb","n":2}',
  );
});

test.each(["[]", "", '{"a":1,"a":2}', "{a:1}"])("%j is refused as arguments", (text) => {
  expect(() => parseArguments(text)).toThrow(/^The arguments must be/);
});

test.each([
  ["a\rb\rc", "a\nB\nc", "a\rB\rc"],
  ["a\r\nb\nc\rd", "a\nB\nc\nd", "a\r\nB\nc\rd"],
  ["a\r\nb\nc\rd", "new\na\nb\nnew\nc\nd\n", "new\r\na\r\nb\nnew\nc\rd\r"],
  ["a\r\nb\nc\rd", "a\nc\nd", "a\r\nc\rd"],
  ["a\rb\n\nc", "a\n\nc", "a\r\rc"],
])("an edit of %j to %j keeps each line's own end", (original, typed, expected) => {
  expect(withTyped({ text: original }, new Map([["text", typed]]))).toEqual({ text: expected });
});

test("an edited text reads as it was typed, and one that was typed back is the original", () => {
  const text = fc.string({ unit: fc.constantFrom("a", "b", "\r", "\n", "\r\n") });
  fc.assert(
    fc.property(text, text.map(asInTextBox), (original, typed) => {
      expect(asInTextBox(withLineEndsOf(original, typed))).toBe(typed);
      expect(withLineEndsOf(original, asInTextBox(original))).toBe(original);
    }),
    { seed: 1, numRuns: 500 },
  );
});
