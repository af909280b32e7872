import type { Page } from "@sayso/protocol/api";

export const DEFAULT_PAGE_SIZE = 50;

/** Pass one row more than `limit`, which tells whether there is a next page. */
export function toPage<Row, Item>(
  rows: Row[],
  limit: number,
  cursorOf: (row: Row) => number,
  toItem: (row: Row) => Item,
): Page<Item> {
  const last = rows.length > limit ? rows[limit - 1] : undefined;
  return { items: rows.slice(0, limit).map((row) => toItem(row)), next: last ? String(cursorOf(last)) : null };
}
