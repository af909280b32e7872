import { statSync } from "node:fs";
import { SaysoError } from "@sayso/protocol";
import { isSqliteError, openSqlite } from "./sqlite.ts";

export const WAY_BACK = "Put the newest backup back with `sayso restore FILE`.";

/** Anyone may ask whether the service is ready, so the disk is not read each time. */
const LOOK_EVERY_MS = 250;

export function showsDamage(error: unknown): boolean {
  return isSqliteError(error) && /^SQLITE_(CORRUPT|NOTADB)/.test(error.code);
}

/** Damage does not heal as a full disk does, so once it is found it stands until the service starts again. */
export class DamageWatch {
  private readonly file: string;
  private readonly inode: bigint | undefined;
  private found: SaysoError | undefined;
  private lookedAt = Number.NEGATIVE_INFINITY;

  constructor(file: string) {
    this.file = file;
    this.inode = statSync(file, { throwIfNoEntry: false, bigint: true })?.ino;
  }

  record(how: string, cause?: unknown): SaysoError {
    this.found ??= new SaysoError("storage_failed", `Sayso's database ${how}. ${WAY_BACK}`, { cause });
    return this.found;
  }

  /** What a query has run into, or else what the first page of each table and index shows. */
  find(): SaysoError | undefined {
    if (this.found || performance.now() - this.lookedAt < LOOK_EVERY_MS) return this.found;
    this.lookedAt = performance.now();
    const now = statSync(this.file, { throwIfNoEntry: false, bigint: true });
    if (!now?.size || now.ino !== this.inode) return this.record("was emptied, removed or replaced while it ran");
    try {
      return this.hasSoundRoots() ? undefined : this.record("is damaged");
    } catch (error) {
      if (showsDamage(error)) return this.record("is damaged", error);
      throw error;
    }
  }

  /** Through a connection of its own, since the service's would answer from its cache. */
  private hasSoundRoots(): boolean {
    const sqlite = openSqlite(this.file, { readonly: true, timeout: 0 });
    try {
      const names = sqlite.prepare("SELECT name FROM sqlite_master WHERE rootpage > 0").pluck().all();
      const rootType = sqlite.prepare("SELECT pagetype FROM dbstat WHERE name = ? LIMIT 1").pluck();
      return names.every((name) => rootType.get(name) !== "corrupted");
    } finally {
      sqlite.close();
    }
  }
}
