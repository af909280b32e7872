import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { canonicalJson, compareNumbers, decodeUtf8, ExactNumber, parseJson, SaysoError } from "../src/index.ts";

const vectors = process.env.SAYSO_VECTORS_DIR;
const canonical = (text) => canonicalJson(parseJson(text));
const refused = (code) => expect.objectContaining({ code });

describe.skipIf(!vectors)("the public RFC 8785 vectors", () => {
  const read = (side, name) => readFileSync(join(vectors, "jcs", side, `${name}.json`), "utf8");

  test.each(["arrays", "french", "structures", "unicode", "weird"])("%s", (name) => {
    expect(canonical(read("input", name))).toBe(read("output", name));
  });

  test("values, read as doubles", () => {
    expect(canonicalJson(JSON.parse(read("input", "values")))).toBe(read("output", "values"));
  });
});

describe("canonical JSON", () => {
  test.each([
    ['{ "b": 1, "a": [ true, null ] }', '{"a":[true,null],"b":1}'],
    ['{"10":0,"9":0,"a":0}', '{"10":0,"9":0,"a":0}'],
    ["[1.0, 1E2, -0, 0.10, 1e-7]", "[1,100,0,0.1,1e-7]"],
    ["[9007199254740992, 9007199254740993]", "[9007199254740992,9007199254740993]"],
    ["[0.1000000000000000055511, 1e400, 1e-400]", "[0.1000000000000000055511,1e400,1e-400]"],
    ['"\\uD800 \\u00fc \\ud83d\\ude42 \\u2028"', '"\\ud800 ü 🙂 \u2028"'],
    ['{"__proto__":{"a":1},"constructor":2}', '{"__proto__":{"a":1},"constructor":2}'],
    ['{"__proto__":12345678901234567890123}', '{"__proto__":12345678901234567890123}'],
    ['{"text":"9007199254740993 \\\\","n":9007199254740993}', '{"n":9007199254740993,"text":"9007199254740993 \\\\"}'],
  ])("%s", (text, expected) => {
    expect(canonical(text)).toBe(expected);
  });

  test.each(
    [Number.NaN, Number.POSITIVE_INFINITY, 1n, new Date(0), new Map(), () => {}, [undefined]].map((value) => [value]),
  )("refuses %s, which JSON cannot hold", (value) =>
    expect(() => canonicalJson({ value })).toThrow(refused("invalid_json")),
  );

  test("is a fixed point that keeps the data, whatever the spacing", () => {
    fc.assert(
      fc.property(fc.jsonValue({ stringUnit: "binary" }), (value) => {
        const text = canonical(JSON.stringify(value, null, 2));
        expect(canonical(text)).toBe(text);
        expect(JSON.parse(text)).toEqual(JSON.parse(JSON.stringify(value)));
      }),
    );
  });

  test("is the same whether or not the keys came sorted", () => {
    fc.assert(
      fc.property(fc.jsonValue({ stringUnit: "binary" }), (value) => {
        const text = canonicalJson({ b: value, a: 0 });
        expect(canonicalJson(JSON.parse(text))).toBe(text);
      }),
    );
  });

  test("keeps every digit of any integer", () => {
    fc.assert(
      fc.property(fc.bigInt(), fc.bigInt(), (a, b) => {
        const [x, y] = parseJson(`[${a},${b}]`);
        expect(compareNumbers(x, y)).toBe(Math.sign(Number(a - b)));
        expect(compareNumbers(parseJson(canonicalJson(x)), new ExactNumber(String(a)))).toBe(0);
      }),
    );
  });
});

describe("parsing", () => {
  test.each([
    ['{"a":1,"a":1}', "duplicate_key"],
    ['{"a":1,"\\u0061":2}', "duplicate_key"],
    ['[{"x":{"a":[{}],"b":"}","a":2}}]', "duplicate_key"],
    ['{"__proto__":1,"__proto__":2}', "duplicate_key"],
    ["", "invalid_json"],
    ['{"a":1,}', "invalid_json"],
    ['"open', "invalid_json"],
    ["[09007199254740993]", "invalid_json"],
    ["{9007199254740993:1}", "invalid_json"],
    ["[".repeat(20_000), "too_deep"],
  ])("refuses %#", (text, code) => {
    expect(() => parseJson(text)).toThrow(refused(code));
  });

  test("the same key in two objects, or as a value, is no duplicate", () => {
    expect(canonical('{"a":{"a":"a"},"b":["a","a",{"a":1}]}')).toBe('{"a":{"a":"a"},"b":["a","a",{"a":1}]}');
  });

  test("an error never quotes the input", () => {
    expect(() => parseJson("{secret-argument}")).toThrow(/^The text is not valid JSON( at position \d+)?\.$/);
  });

  test("invalid UTF-8 is refused, not replaced", () => {
    expect(() => decodeUtf8(Uint8Array.of(0x22, 0xc3, 0x22))).toThrow(refused("invalid_utf8"));
  });

  test("fuzz: it agrees with the engine's parser, or refuses with a code", () => {
    const pieces = fc.constantFrom(
      ...'{}[],:"\\ -.e01'.split(""),
      '"a"',
      '"a":',
      "9007199254740993",
      "true",
      "\\u0061",
    );
    const asDoubles = (value) => JSON.parse(canonicalJson(value));
    fc.assert(
      fc.property(fc.string({ unit: pieces, maxLength: 12 }), (text) => {
        let value: unknown;
        try {
          value = parseJson(text);
        } catch (error) {
          expect(error).toBeInstanceOf(SaysoError);
          if (error.code === "invalid_json") expect(() => JSON.parse(text)).toThrow();
          return;
        }
        expect(JSON.stringify(asDoubles(value))).toBe(JSON.stringify(JSON.parse(text)));
      }),
      { numRuns: 5000 },
    );
  });
});
