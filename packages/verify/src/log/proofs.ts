import { decodeBytes, type ErrorCode, encodeBytes, equalBytes, SaysoError } from "@sayso/protocol";
import { HASH_BYTES, parentHash } from "./tree.ts";

export interface TreeHead {
  size: number;
  root: Uint8Array;
}

const LONGEST_PROOF = 64;

/** Climbs from a node to the root, as RFC 9162 does for both kinds of proof. False if the path has the wrong length. */
function climb(
  start: number,
  end: number,
  path: Uint8Array[],
  join: (sibling: Uint8Array, side: "left" | "right") => void,
): boolean {
  let node = start;
  let last = end;
  for (const sibling of path) {
    if (last === 0) return false;
    const onLeft = node % 2 === 1 || node === last;
    join(sibling, onLeft ? "left" : "right");
    while (onLeft && node % 2 === 0) [node, last] = [node / 2, Math.floor(last / 2)];
    [node, last] = [Math.floor(node / 2), Math.floor(last / 2)];
  }
  return last === 0;
}

export function verifyInclusion(leaf: Uint8Array, index: number, proof: Uint8Array[], tree: TreeHead): void {
  let hash = leaf;
  const holds =
    Number.isSafeInteger(tree.size) &&
    index >= 0 &&
    index < tree.size &&
    leaf.length === HASH_BYTES &&
    climb(index, tree.size - 1, proof, (sibling, side) => {
      hash = side === "left" ? parentHash(sibling, hash) : parentHash(hash, sibling);
    }) &&
    equalBytes(hash, tree.root);
  if (!holds) throw new SaysoError("bad_inclusion_proof", `The proof does not place the entry in the log at ${index}.`);
}

/** There is no proof from an empty tree: treat the first checkpoint seen separately. */
export function verifyConsistency(older: TreeHead, newer: TreeHead, proof: Uint8Array[]): void {
  if (!extendsTree(older, newer, proof)) {
    throw new SaysoError(
      "bad_consistency_proof",
      `The log of ${newer.size} entries does not continue the log of ${older.size} entries.`,
    );
  }
}

function extendsTree(older: TreeHead, newer: TreeHead, proof: Uint8Array[]): boolean {
  if (older.size < 1 || older.size > newer.size || !Number.isSafeInteger(newer.size)) return false;
  if (older.size === newer.size) return proof.length === 0 && equalBytes(older.root, newer.root);
  let node = older.size - 1;
  let last = newer.size - 1;
  while (node % 2 === 1) [node, last] = [(node - 1) / 2, Math.floor(last / 2)];
  const [first, ...path] = node === 0 ? [older.root, ...proof] : proof;
  if (!first) return false;
  let oldHash = first;
  let newHash = first;
  const reachesRoot = climb(node, last, path, (sibling, side) => {
    if (side === "left") oldHash = parentHash(sibling, oldHash);
    newHash = side === "left" ? parentHash(sibling, newHash) : parentHash(newHash, sibling);
  });
  return reachesRoot && equalBytes(oldHash, older.root) && equalBytes(newHash, newer.root);
}

/** The proofs of neighbouring entries share most of their hashes. */
const encoded = new WeakMap<Uint8Array, string>();

export function encodeProof(proof: Uint8Array[]): string[] {
  return proof.map((hash) => {
    if (!encoded.has(hash)) encoded.set(hash, encodeBytes(hash, "base64"));
    return encoded.get(hash) as string;
  });
}

export function decodeProof(hashes: string[], code: ErrorCode): Uint8Array[] {
  if (hashes.length > LONGEST_PROOF) throw new SaysoError(code, "The proof is longer than any tree is tall.");
  return hashes.map((text) => decodeHash(text, code));
}

export function decodeHash(text: string, code: ErrorCode): Uint8Array {
  const hash = decodeBytes(text, "base64");
  if (hash?.length !== HASH_BYTES) throw new SaysoError(code, "A tree hash is not 32 bytes of base64.");
  return hash;
}

export function decodeCount(text: string, code: ErrorCode): number {
  if (!/^(0|[1-9]\d*)$/.test(text) || !Number.isSafeInteger(Number(text))) {
    throw new SaysoError(code, "A size or index is not a plain decimal number.");
  }
  return Number(text);
}
