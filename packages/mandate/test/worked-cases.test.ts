import { readFileSync } from "node:fs";
import { parseJson, readCall } from "@sayso/protocol";
import { describe, expect, test } from "vitest";
import { compileMandate, evaluate, readMandate } from "../src/index.ts";

const lines = readFileSync(new URL("fixtures/worked-cases.jsonl", import.meta.url), "utf8");

describe.each(
  lines
    .trim()
    .split("\n")
    .map((line) => parseJson(line)),
)("$name", ({ mandate, cases }) => {
  const compiled = compileMandate(readMandate(mandate));
  test.each(cases)("$expect: $call.tool $call.arguments", ({ call, expect: decision }) => {
    expect(evaluate(compiled, readCall(call), { now: Date.parse("2026-01-01") }).decision).toBe(decision);
  });
});
