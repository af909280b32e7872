import { NOT_ERASED } from "../log/store.ts";
import type { Database } from "../storage/database.ts";
import { prepared } from "../storage/prepared.ts";

// Deleting a row makes SQLite move its neighbours between pages, and even with secure_delete it leaves old copies of
// them in the pages' unused space, where erasing those neighbours later would not reach. So a call is overwritten where
// it lies, and its row is deleted only once it is far from any call that is still kept.

/** More rows than fit in the three pages that one deletion can rearrange. */
const MARGIN_ROWS = 300;

const queries = prepared(({ $client: sqlite }) => ({
  blank: sqlite.prepare(`UPDATE calls SET text = zeroblob(octet_length(text)) WHERE idx = ? AND ${NOT_ERASED}`),
  oldest: sqlite.prepare<[number], { index: number; bytes: number; kept: 0 | 1 }>(
    `SELECT idx AS "index", octet_length(text) AS bytes, ${NOT_ERASED} AS kept FROM calls ORDER BY idx LIMIT ?`,
  ),
  deleteThrough: sqlite.prepare("DELETE FROM calls WHERE idx <= ?"),
}));

/** False if it was erased already. */
export function blankCall(db: Database, index: number): boolean {
  return queries(db).blank.run(index).changes > 0;
}

/** Frees the space of the oldest erased calls, up to a batch of them. False if there was none to free. */
export function deleteOldestBlanks(db: Database, batch: { rows: number; bytes: number }): boolean {
  const rows = queries(db).oldest.all(batch.rows + MARGIN_ROWS);
  const firstKept = rows.findIndex(({ kept }) => kept);
  const deletable = rows.slice(0, firstKept === -1 ? undefined : firstKept).slice(0, -MARGIN_ROWS);
  let bytes = 0;
  const last = deletable.find((row) => {
    bytes += row.bytes;
    return bytes >= batch.bytes;
  });
  return queries(db).deleteThrough.run((last ?? deletable.at(-1))?.index ?? -1).changes > 0;
}

/** Moves the write-ahead log into the database and cuts it to nothing. False if another program's read prevents it. */
export function emptyWriteAheadLog({ $client: sqlite }: Database): boolean {
  const patience = sqlite.pragma("busy_timeout", { simple: true });
  sqlite.pragma("busy_timeout = 0");
  try {
    return sqlite.pragma("wal_checkpoint(TRUNCATE)", { simple: true }) === 0;
  } finally {
    sqlite.pragma(`busy_timeout = ${patience}`);
  }
}
