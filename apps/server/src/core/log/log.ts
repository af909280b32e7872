import { canonicalJson, type Entry, isoTime, parseEntry, SaysoError } from "@sayso/protocol";
import {
  Frontier,
  formatReceipt,
  HASH_BYTES,
  type LogKey,
  leafHash,
  Prover,
  type SubtreeReader,
} from "@sayso/verify/log";
import type { LogStore } from "../../stores/log.ts";
import type { Writer } from "../scheduling/writer.ts";
import { loadOrCreateSigner, type Signer } from "./signer.ts";

type Unstamped<Full> = Full extends unknown ? Omit<Full, "v" | "time"> : never;
export type NewEntry = Unstamped<Entry>;

export interface Appended {
  index: number;
  text: string;
}

/** A signed tree, and the means to prove things against it. */
export interface Head {
  size: number;
  checkpoint: string;
  prover: Prover;
}

/** The newest `restored` entry. */
export interface RestoreMark {
  index: number;
  time: number;
}

interface Tree {
  frontier: Frontier;
  restore: RestoreMark | undefined;
  head: Head;
}

const SUBTREE_ROWS_CACHED = 8192;

/** The append-only Merkle log. Each transaction that appends ends with one signed checkpoint. */
export class Log {
  readonly key: LogKey;
  private readonly store: LogStore;
  private readonly signer: Signer;
  private readonly subtreeRows = new Map<number, Uint8Array[]>();
  private tree: Tree | undefined;

  private constructor(store: LogStore, signer: Signer) {
    this.store = store;
    this.signer = signer;
    this.key = signer.key;
  }

  static async open(store: LogStore, writer: Writer, onGrowth: () => void): Promise<Log> {
    const log = new Log(store, await writer.write(() => loadOrCreateSigner(store)));
    writer.onStale(() => log.forget());
    writer.beforeEachCommit(() => log.seal() && onGrowth());
    await writer.write(() => log.head);
    return log;
  }

  /** Outside a write job this is always durable, so no checkpoint leaves the service before its entries are safe. */
  get head(): Head {
    return this.load().head;
  }

  get restore(): RestoreMark | undefined {
    return this.load().restore;
  }

  /** From within a write job. */
  append(entry: NewEntry, time: number): Appended {
    return this.appendStamped({ ...entry, v: 1, time: isoTime(time) }, time);
  }

  /** The same for an entry that has its version and time. It is quicker if its keys are sorted. */
  appendStamped(entry: Entry, time: number): Appended {
    const tree = this.load();
    const { frontier } = tree;
    const index = frontier.size;
    const text = canonicalJson(entry);
    const subtrees = frontier.append(leafHash(text));
    try {
      this.store.insertEntry({ index, type: entry.type, time, body: text, subtrees: Buffer.concat(subtrees) });
    } catch (error) {
      this.forget();
      throw error;
    }
    this.remember(index, subtrees);
    if (entry.type === "restored") tree.restore = { index, time };
    return { index, text };
  }

  /** From within a write job: a write that changes nothing, to learn whether writing works. */
  rewriteCheckpoint(): void {
    this.store.saveCheckpoint(this.head.size, this.head.checkpoint);
  }

  entry(index: number): string {
    const text = this.store.readEntry(index);
    if (text === undefined) throw new SaysoError("not_found", `The log has no entry ${index}.`);
    return text;
  }

  receipt(index: number, entry: string = this.entry(index)): string {
    const { prover, checkpoint } = this.head;
    return formatReceipt({ entry, index, proof: prover.inclusion(index), checkpoint });
  }

  proverAt(size: number): Prover {
    return new Prover(size, this.subtree);
  }

  rootAt(size: number): Uint8Array {
    return Frontier.at(size, this.subtree).root();
  }

  private readonly subtree: SubtreeReader = (level, position) => {
    const lastLeaf = (position + 1) * 2 ** level - 1;
    const hash = (this.subtreeRows.get(lastLeaf) ?? this.fetchSubtrees(lastLeaf))[level];
    if (!hash) throw damaged(`entry ${lastLeaf} is missing`);
    return hash;
  };

  private fetchSubtrees(index: number): Uint8Array[] {
    const row = this.store.readSubtrees(index) ?? Buffer.alloc(0);
    const hashes = Array.from({ length: row.length / HASH_BYTES }, (_, level) =>
      row.subarray(level * HASH_BYTES, (level + 1) * HASH_BYTES),
    );
    this.remember(index, hashes);
    return hashes;
  }

  private remember(index: number, subtrees: Uint8Array[]): void {
    if (this.subtreeRows.size >= SUBTREE_ROWS_CACHED) this.subtreeRows.clear();
    this.subtreeRows.set(index, subtrees);
  }

  private forget(): void {
    this.tree = undefined;
    this.subtreeRows.clear();
  }

  private load(): Tree {
    if (this.tree) return this.tree;
    const frontier = Frontier.at(this.store.countEntries(), this.subtree);
    const index = this.store.newestEntryIndex("restored");
    const restore = index === undefined ? undefined : { index, time: Date.parse(parseEntry(this.entry(index)).time) };
    const head = this.sign(frontier, restore);
    const stored = this.store.readCheckpoint()?.note ?? this.sign(new Frontier()).checkpoint;
    // Ed25519 is deterministic, so the same tree gives the same note. The first release's notes named no restore.
    if (stored !== head.checkpoint && stored !== this.sign(frontier).checkpoint) {
      throw damaged("its entries do not match its last checkpoint");
    }
    this.tree = { frontier, restore, head: { ...head, checkpoint: stored } };
    return this.tree;
  }

  private seal(): boolean {
    if (!this.tree || this.tree.frontier.size === this.tree.head.size) return false;
    const head = this.sign(this.tree.frontier, this.tree.restore);
    this.store.saveCheckpoint(head.size, head.checkpoint);
    this.tree.head = head;
    return true;
  }

  private sign(frontier: Frontier, restore?: RestoreMark): Head {
    const { size } = frontier;
    const checkpoint = this.signer.sign({ size, root: frontier.root(), restoredAt: restore?.time });
    return { size, checkpoint, prover: this.proverAt(size) };
  }
}

function damaged(how: string): SaysoError {
  return new SaysoError(
    "storage_failed",
    `The log is damaged: ${how}. Put the newest backup back with \`sayso restore FILE\`.`,
  );
}
