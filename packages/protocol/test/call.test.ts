import fc from "fast-check";
import { describe, expect, test } from "vitest";
import {
  formatAgentKey,
  hashCall,
  LIMITS,
  parseAgentKey,
  parseEntry,
  parseJson,
  randomId,
  randomToken,
  readCall,
  sha256Hex,
  visibleText,
} from "../src/index.ts";

const hashOf = (text) => hashCall(readCall(parseJson(text))).hash;
const refused = (code) => expect.objectContaining({ code });
const nested = (levels) => (levels === 1 ? {} : { a: nested(levels - 1) });

describe("the call hash", () => {
  test("is SHA-256 of the canonical text, whatever the key order, spacing or absent arguments", () => {
    const expected = sha256Hex('{"arguments":{},"server":"s","tool":"t"}');
    expect(hashOf('{ "tool": "t", "server": "s" }')).toBe(expected);
    expect(hashOf('{"server":"s","tool":"t","arguments":{}}')).toBe(expected);
  });

  test("law 2, this exact call: any difference in the data gives another hash", () => {
    const variants = [
      '"arguments":{"id":9007199254740992}',
      '"arguments":{"id":9007199254740993}',
      '"arguments":{"id":"9007199254740992"}',
      '"arguments":{"id":"é"}',
      '"arguments":{"id":"e\\u0301"}',
      '"arguments":{"id":"\\ud800"}',
      '"arguments":{"id":"\\ufffd"}',
      '"arguments":{"__proto__":{}}',
      '"arguments":{}',
      '"context":{"cwd":"/a"}',
      '"context":{"links":{}}',
      '"context":{"links":{"__proto__":"/a"}}',
    ];
    expect(new Set(variants.map((rest) => hashOf(`{"server":"s","tool":"t",${rest}}`))).size).toBe(variants.length);
  });

  test.each([
    [{ tool: "t" }],
    [{ server: "", tool: "t" }],
    [{ server: "s", tool: "t", arguments: [] }],
    [{ server: "s", tool: "t", arguments: null }],
    [{ server: "s", tool: "t", Arguments: {} }],
    [{ server: "s", tool: "t", context: { links: { "/a": 1 } } }],
  ])("refuses %j", (call) => expect(() => readCall(call)).toThrow(refused("invalid_call")));

  test("takes 128 levels and 8 MiB, and no more", () => {
    const hash = (args) => hashCall({ server: "s", tool: "t", arguments: args });
    expect(hash(nested(LIMITS.callDepth)).hash).toHaveLength(64);
    expect(() => hash(nested(LIMITS.callDepth + 1))).toThrow(refused("too_deep"));
    const room = LIMITS.callBytes - hash({ a: "" }).text.length;
    expect(hash({ a: "x".repeat(room) }).text).toHaveLength(LIMITS.callBytes);
    expect(() => hash({ a: `${"x".repeat(room - 1)}é` })).toThrow(refused("too_large"));
  });
});

describe("agent keys", () => {
  const parts = { agentId: randomId("agt"), fingerprint: sha256Hex("root"), secret: randomToken() };
  const key = formatAgentKey(parts);

  test("are read back, also as pasted with a BOM, spaces or a line end", () => {
    expect(parseAgentKey(`\ufeff ${key}\r\n`)).toEqual(parts);
  });

  test("fuzz: a damaged key is refused without being quoted, or reads as exactly what it says", () => {
    fc.assert(
      fc.property(fc.nat(key.length - 1), fc.nat(3), fc.string({ maxLength: 3 }), (at, cut, inserted) => {
        const text = key.slice(0, at) + inserted + key.slice(at + cut);
        let read: unknown;
        try {
          read = parseAgentKey(text);
        } catch (error) {
          expect(error.code).toBe("invalid_key");
          expect(error.message).not.toContain(parts.secret.slice(10, 30));
          return;
        }
        expect(formatAgentKey(read)).toBe(text.trim());
      }),
      { numRuns: 2000 },
    );
  });
});

test("an entry of a later format version is told apart from a damaged one", () => {
  expect(() => parseEntry('{"v":2,"type":"decision"}')).toThrow(refused("unsupported_version"));
  expect(() => parseEntry('{"v":1,"type":"decision"}')).toThrow(refused("invalid_entry"));
});

test("invisible characters are spelled out", () => {
  expect(visibleText("a b\u202e\u001b[2J\n\u00a0é🙂")).toBe("a b<U+202E><U+001B>[2J<U+000A><U+00A0>é🙂");
});
