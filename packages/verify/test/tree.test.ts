import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { leafHash, Prover, verifyConsistency, verifyInclusion } from "../src/log/index.ts";
import { MemoryTree } from "./support/memory-tree.ts";

// The recursive definitions of RFC 6962, section 2.1, with no thought for speed.
const sha = (...parts) => createHash("sha256").update(Buffer.concat(parts)).digest();
const splitOf = (size) => 2 ** Math.ceil(Math.log2(size) - 1);

function slowRoot(entries) {
  if (entries.length === 0) return sha();
  if (entries.length === 1) return sha(Buffer.of(0), Buffer.from(entries[0]));
  const k = splitOf(entries.length);
  return sha(Buffer.of(1), slowRoot(entries.slice(0, k)), slowRoot(entries.slice(k)));
}

function slowPath(m, entries) {
  if (entries.length === 1) return [];
  const k = splitOf(entries.length);
  const [left, right] = [entries.slice(0, k), entries.slice(k)];
  return m < k ? [...slowPath(m, left), slowRoot(right)] : [...slowPath(m - k, right), slowRoot(left)];
}

function slowProof(m, entries, complete = true) {
  if (m === entries.length) return complete ? [] : [slowRoot(entries)];
  const k = splitOf(entries.length);
  const [left, right] = [entries.slice(0, k), entries.slice(k)];
  if (m <= k) return [...slowProof(m, left, complete), slowRoot(right)];
  return [...slowProof(m - k, right, false), slowRoot(left)];
}

const entries = Array.from({ length: 300 }, (_, index) => `entry ${index} é`);
const tree = new MemoryTree();
for (const entry of entries) tree.append(leafHash(entry));

const hex = (hashes) => hashes.map((hash) => Buffer.from(hash).toString("hex"));
const positions = fc.integer({ min: 1, max: 300 }).chain((size) => fc.tuple(fc.nat(size - 1), fc.constant(size)));

function spoil(proof, how, at) {
  const position = at % proof.length;
  if (how === "extend" || proof.length === 0) return [...proof, sha()];
  return how === "drop" ? proof.toSpliced(position, 1) : proof.with(position, sha(proof[position]));
}

describe("the tree agrees with the RFC's own recursion", () => {
  test("on every root, path and consistency proof up to 34 entries", () => {
    expect(hex([tree.head(0).root])).toEqual(hex([slowRoot([])]));
    for (let size = 1; size <= 34; size++) {
      const prefix = entries.slice(0, size);
      expect(hex([tree.head(size).root])).toEqual(hex([slowRoot(prefix)]));
      for (let index = 0; index < size; index++) {
        expect(hex(tree.prover(size).inclusion(index))).toEqual(hex(slowPath(index, prefix)));
        expect(hex(tree.prover(size).consistency(index + 1))).toEqual(hex(slowProof(index + 1, prefix)));
      }
    }
  });

  test("and accepts its proofs in larger trees", () => {
    fc.assert(
      fc.property(positions, ([index, size]) => {
        const prefix = entries.slice(0, size);
        verifyInclusion(leafHash(entries[index]), index, slowPath(index, prefix), tree.head(size));
        verifyConsistency(tree.head(index + 1), tree.head(size), slowProof(index + 1, prefix));
      }),
    );
  });
});

test("no proof survives a dropped, added or changed hash", () => {
  fc.assert(
    fc.property(positions, fc.constantFrom("drop", "extend", "change"), fc.nat(), ([index, size], how, at) => {
      const [prover, head] = [tree.prover(size), tree.head(size)];
      const path = spoil(prover.inclusion(index), how, at);
      expect(() => verifyInclusion(leafHash(entries[index]), index, path, head)).toThrow(/does not place/);
      const proof = spoil(prover.consistency(index + 1), how, at);
      expect(() => verifyConsistency(tree.head(index + 1), head, proof)).toThrow(/does not continue/);
    }),
    { numRuns: 500 },
  );
});

test("a path proves one index only", () => {
  fc.assert(
    fc.property(positions, fc.integer({ min: -2, max: 310 }), ([index, size], other) => {
      fc.pre(other !== index);
      const path = tree.prover(size).inclusion(index);
      expect(() => verifyInclusion(leafHash(entries[index]), other, path, tree.head(size))).toThrow(/does not place/);
    }),
  );
});

test("proofs hold past 2^32 entries", () => {
  const levels = [leafHash("same")];
  while (levels.length < 42) levels.push(sha(Buffer.of(1), levels.at(-1), levels.at(-1)));
  const prover = new Prover(2 ** 41, (level) => levels[level]);
  const head = { size: 2 ** 41, root: levels[41] };
  expect(() => verifyInclusion(levels[0], 2 ** 40 + 5, prover.inclusion(2 ** 40 + 5), head)).not.toThrow();
  expect(() => verifyConsistency({ size: 2 ** 35, root: levels[35] }, head, prover.consistency(2 ** 35))).not.toThrow();
});

describe.skipIf(!process.env.SAYSO_VECTORS_DIR)("the vectors of transparency-dev/merkle", () => {
  const bytes = (base64) => Buffer.from(base64 ?? "", "base64");
  const checks = {
    inclusion: (c, proof) =>
      verifyInclusion(bytes(c.leafHash), c.leafIdx, proof, { size: c.treeSize, root: bytes(c.root) }),
    consistency: (c, proof) =>
      verifyConsistency({ size: c.size1, root: bytes(c.root1) }, { size: c.size2, root: bytes(c.root2) }, proof),
  };

  test.each(["inclusion", "consistency"])("%s", (name) => {
    const file = join(process.env.SAYSO_VECTORS_DIR, "merkle", `${name}.jsonl`);
    const cases = readFileSync(file, "utf8")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    expect(cases).toHaveLength(98);
    for (const vector of cases) {
      const check = expect(() => checks[name](vector, (vector.proof ?? []).map(bytes)), vector.file);
      if (vector.wantErr) check.toThrow(expect.objectContaining({ code: `bad_${name}_proof` }));
      else check.not.toThrow();
    }
  });
});
