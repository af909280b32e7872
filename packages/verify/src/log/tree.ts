import { concatBytes, sha256 } from "@sayso/protocol";

// RFC 6962 trees. Sizes pass 2^32, so the arithmetic divides and never shifts.

export const HASH_BYTES = 32;

const parentInput = Uint8Array.of(1, ...new Uint8Array(2 * HASH_BYTES));

/** The hash of the complete subtree over leaves `index × 2^level` up to `(index + 1) × 2^level`. */
export type SubtreeReader = (level: number, index: number) => Uint8Array;

export function leafHash(entry: string): Uint8Array {
  return sha256(`\0${entry}`);
}

export function parentHash(left: Uint8Array, right: Uint8Array): Uint8Array {
  if (left.length !== HASH_BYTES || right.length !== HASH_BYTES)
    return sha256(concatBytes(Uint8Array.of(1), left, right));
  parentInput.set(left, 1);
  parentInput.set(right, 1 + HASH_BYTES);
  return sha256(parentInput);
}

/** A growing tree's right edge: enough to append and to give the root, in logarithmic space. */
export class Frontier {
  private readonly peaks: Uint8Array[] = [];
  private leaves = 0;

  static at(size: number, read: SubtreeReader): Frontier {
    const frontier = new Frontier();
    while (frontier.leaves < size) {
      const level = levelWithin(size - frontier.leaves);
      frontier.peaks.push(read(level, frontier.leaves / 2 ** level));
      frontier.leaves += 2 ** level;
    }
    return frontier;
  }

  get size(): number {
    return this.leaves;
  }

  /** Returns the subtrees that this leaf completes, by level: the leaf itself first. */
  append(leaf: Uint8Array): Uint8Array[] {
    const completed = [leaf];
    let node = leaf;
    for (let position = this.leaves; position % 2 === 1; position = (position - 1) / 2) {
      node = parentHash(this.peaks.pop() as Uint8Array, node);
      completed.push(node);
    }
    this.peaks.push(node);
    this.leaves++;
    return completed;
  }

  root(): Uint8Array {
    return this.leaves === 0 ? sha256("") : this.peaks.reduceRight((right, left) => parentHash(left, right));
  }
}

/** Builds proofs against the tree of one size. Proofs from one prover share the hashing of the right edge. */
export class Prover {
  private readonly size: number;
  private readonly read: SubtreeReader;
  private readonly rightEdge = new Map<number, Uint8Array>();

  constructor(size: number, read: SubtreeReader) {
    this.size = size;
    this.read = read;
  }

  inclusion(index: number): Uint8Array[] {
    const proof: Uint8Array[] = [];
    for (let level = 0, width = 1; width < this.size; level++, width *= 2) {
      const position = Math.floor(index / width);
      const sibling = position % 2 === 1 ? position - 1 : position + 1;
      if ((sibling + 1) * width <= this.size) proof.push(this.read(level, sibling));
      else if (sibling * width < this.size) proof.push(this.hashFrom(sibling * width));
    }
    return proof;
  }

  /** From the earlier tree of `oldSize` leaves, where `0 < oldSize <= size`. */
  consistency(oldSize: number): Uint8Array[] {
    if (oldSize === this.size) return [];
    let level = 0;
    while (oldSize % 2 ** (level + 1) === 0) level++;
    const above = this.inclusion(oldSize - 1).slice(level);
    return oldSize === 2 ** level ? above : [this.read(level, oldSize / 2 ** level - 1), ...above];
  }

  private hashFrom(start: number): Uint8Array {
    let hash = this.rightEdge.get(start);
    if (!hash) {
      const level = levelWithin(this.size - start);
      const next = start + 2 ** level;
      const left = this.read(level, start / 2 ** level);
      hash = next === this.size ? left : parentHash(left, this.hashFrom(next));
      this.rightEdge.set(start, hash);
    }
    return hash;
  }
}

function levelWithin(leaves: number): number {
  let level = 0;
  while (2 ** (level + 1) <= leaves) level++;
  return level;
}
