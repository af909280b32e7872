import { type Node, parseTree } from "jsonc-parser";
import { blankByteOrderMark } from "../../clients/config-file.ts";
import { type EntryEdit, EntryText, type Place, placesIn, type Span, type Syntax } from "./entry-text.ts";

function spanOf({ offset, length }: Node): Span {
  return [offset, offset + length];
}

function treeOf(text: string): Node | undefined {
  return parseTree(blankByteOrderMark(text), [], { allowTrailingComma: true });
}

/** Of two equal keys the last counts, as in JSON.parse. */
function nodeAt(root: Node | undefined, path: string[]): Node | undefined {
  return path.reduce(
    (table, key) => table?.children?.findLast(({ children }) => children?.[0]?.value === key)?.children?.[1],
    root,
  );
}

function placesOf(container: Node): Place[] {
  return placesIn(spanOf(container), (container.children ?? []).map(spanOf));
}

const json: Syntax = {
  locate(text, path) {
    const value = nodeAt(treeOf(text), path);
    const property = value?.parent;
    if (!value || !property?.parent?.children) return { fields: [], keys: [] };
    const place = placesOf(property.parent)[property.parent.children.indexOf(property)] as Place;
    const field = { ...place, value: spanOf(value), items: placesOf(value), isLine: false, prefix: "" };
    return { fields: [field], keys: [spanOf(property.children?.[0] as Node)] };
  },
  key: (name) => JSON.stringify(name),
  pair: (name, value) => `${json.key(name)}: ${json.value(value)}`,
  value(value) {
    if (typeof value === "string") return JSON.stringify(value);
    if (Array.isArray(value)) return `[${value.map(json.value).join(", ")}]`;
    return `{ ${Object.entries(value)
      .map(([name, item]) => json.pair(name, item))
      .join(", ")} }`;
  },
};

/** Parses the file once, since it may be megabytes of other things. */
export function editJsonEntries(text: string, edits: EntryEdit[]): string {
  const root = treeOf(text);
  const entries = edits
    .map(({ path, edit }) => ({ span: spanOf(nodeAt(root, path) as Node), edit }))
    .sort((one, other) => one.span[0] - other.span[0]);
  const pieces = entries.map(({ span: [start, end], edit }, at) => {
    const entry = new EntryText(json, text.slice(start, end), []);
    edit(entry);
    return entry.text + text.slice(end, entries[at + 1]?.span[0]);
  });
  return text.slice(0, entries[0]?.span[0]) + pieces.join("");
}
