// Writes docs/vectors anew, with new keys.
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { makeVectors } from "./index.ts";

const vectors = makeVectors();
for (const folder of ["accept", "refuse"]) {
  rmSync(`docs/vectors/${folder}`, { recursive: true, force: true });
  mkdirSync(`docs/vectors/${folder}`, { recursive: true });
}
for (const { expected, text } of vectors) writeFileSync(`docs/vectors/${expected.file}`, text);
writeFileSync("docs/vectors/index.jsonl", vectors.map(({ expected }) => `${JSON.stringify(expected)}\n`).join(""));
