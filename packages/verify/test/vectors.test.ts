import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { verifyFile } from "../src/replay/index.ts";
import { makeVectors } from "./vectors/index.ts";

const readVector = (file) => readFileSync(new URL(`../../../docs/vectors/${file}`, import.meta.url), "utf8");
const published = readVector("index.jsonl")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));

function resultOf(text, { fingerprint, since, call }) {
  return verifyFile([Buffer.from(text)], { fingerprints: [fingerprint], since, call }).then(
    () => ({ error: null, index: null }),
    (error) => ({ error: error.code ?? error, index: error.place?.index ?? null }),
  );
}

describe("the published vector", () => {
  test.each(published.map((vector) => [vector.file, vector]))("%s", async (file, vector) => {
    expect(await resultOf(readVector(file), vector)).toEqual({ error: vector.error, index: vector.index });
  });
});

test("the generator makes the same cases with new keys", async () => {
  const made = [];
  for (const { expected, text } of makeVectors())
    made.push({ file: expected.file, ...(await resultOf(text, expected)) });
  expect(made).toEqual(published.map(({ file, error, index }) => ({ file, error, index })));
});
