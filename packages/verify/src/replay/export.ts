import {
  canonicalJson,
  conform,
  countSchema,
  encodeBytes,
  entrySchema,
  equalBytes,
  isJsonObject,
  type Json,
  jsonObjectSchema,
  parseJson,
  requireVersion1,
  SaysoError,
} from "@sayso/protocol";
import * as z from "zod/mini";
import { type Checkpoint, verifyCheckpoint } from "../log/checkpoint.ts";
import { cursorAt } from "../log/cursor.ts";
import { type LogKey, parseLogKey } from "../log/log-key.ts";
import { Frontier, leafHash } from "../log/tree.ts";
import { conclude } from "./conclude.ts";
import { placed } from "./failure.ts";
import { type Chunks, type Line, linesOf } from "./lines.ts";
import { pinRoots, type VerifyOptions } from "./options.ts";
import { Replay } from "./replay.ts";
import type { Report } from "./report.ts";
import { sizeClaimedBy } from "./since.ts";

const entryLineSchema = z.strictObject({
  index: countSchema,
  /** Proves nothing, but shows which line was damaged. */
  leaf: z.string(),
  entry: jsonObjectSchema,
  call: z.optional(jsonObjectSchema),
  erasedBy: z.optional(countSchema),
  editedCall: z.optional(jsonObjectSchema),
  editErasedBy: z.optional(countSchema),
});

const lastLineSchema = z.discriminatedUnion("format", [
  z.strictObject({ v: z.literal(1), format: z.literal("sayso-export"), checkpoint: z.string() }),
  /** What a follower fetches. The next part may follow it. */
  z.strictObject({ v: z.literal(1), format: z.literal("sayso-export-part"), checkpoint: z.string(), next: z.string() }),
]);

/** Verifies an export a line at a time. Nothing in it counts until `finish` has returned, as it may after each part. */
export class ExportVerifier {
  private readonly options: VerifyOptions;
  private readonly replay: Replay;
  private readonly tree = new Frontier();
  private readonly sinceSize: number | undefined;
  private rootAtSince: Uint8Array | undefined;
  private logKey: LogKey | undefined;
  private note: string | undefined;
  private hasEnded = false;

  constructor(options: VerifyOptions) {
    this.options = options;
    this.replay = new Replay(true, options.call);
    this.sinceSize = options.since === undefined ? undefined : sizeClaimedBy(options.since);
    if (this.sinceSize === 0) this.rootAtSince = this.tree.root();
  }

  /** From where the next part must go on. */
  get cursor(): string {
    return cursorAt(this.tree.size, this.tree.root());
  }

  async addAll(chunks: Chunks): Promise<void> {
    for await (const line of linesOf(chunks)) await this.add(line);
  }

  async add({ number, text }: Line): Promise<void> {
    if (text.trim() === "") return;
    let index: number | undefined;
    try {
      if (this.hasEnded) throw new SaysoError("invalid_export", "The export goes on after its checkpoint.");
      const value = parseJson(text);
      if (isJsonObject(value) && "checkpoint" in value) {
        requireVersion1(value, "The export");
        const { checkpoint, format } = conform(lastLineSchema, value, "invalid_export", "The checkpoint line");
        this.note = checkpoint;
        this.hasEnded = format === "sayso-export";
      } else {
        this.note = undefined;
        index = this.tree.size;
        await this.addEntry(value, index);
      }
    } catch (error) {
      throw placed(error, { line: number, index });
    }
  }

  async finish(): Promise<Report> {
    if (this.note === undefined) throw new SaysoError("export_cut_short", "The export ends without its checkpoint.");
    if (!this.logKey) throw new SaysoError("invalid_export", "The export has no root entry.");
    const checkpoint = await verifyCheckpoint(this.note, this.logKey);
    this.checkTree(checkpoint);
    const roots = pinRoots(this.replay.roots, this.options);
    this.replay.finish();
    const {
      logKey,
      rootAtSince,
      replay: { tally },
    } = this;
    return conclude(
      { kind: "export", entries: checkpoint.size, roots, logKey, checkpoint, tally, rootAtSince },
      this.options,
    );
  }

  private addEntry(value: Json, index: number): Promise<void> {
    const line = conform(entryLineSchema, value, "invalid_export", "The line");
    if (line.index !== index) {
      const how = line.index > index ? "dropped or moved" : "repeated or moved";
      throw new SaysoError(
        "entry_out_of_place",
        `Entry ${line.index} stands where entry ${index} belongs: a line was ${how}.`,
      );
    }
    const leaf = leafHash(canonicalJson(line.entry));
    if (encodeBytes(leaf, "base64") !== line.leaf) {
      throw new SaysoError("entry_altered", "The entry was altered: it no longer has its hash.");
    }
    this.tree.append(leaf);
    if (this.tree.size === this.sinceSize) this.rootAtSince = this.tree.root();
    requireVersion1(line.entry, "The log entry");
    const entry = conform(entrySchema, line.entry, "invalid_entry", "The log entry");
    if (entry.type === "root") {
      this.logKey ??= parseLogKey(entry.root.logKey);
      if (entry.root.logKey !== this.logKey.text)
        throw new SaysoError("invalid_entry", "The root changes the log key.");
    }
    return this.replay.add(index, entry, line);
  }

  private checkTree({ size, root }: Checkpoint): void {
    if (this.tree.size < size) {
      throw new SaysoError("export_cut_short", `The export has ${this.tree.size} of its checkpoint's ${size} entries.`);
    }
    if (this.tree.size > size || !equalBytes(root, this.tree.root())) {
      throw new SaysoError("tree_mismatch", "These are not the entries that the checkpoint was signed for.");
    }
  }
}
