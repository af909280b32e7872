import { type Node, parseTree } from "jsonc-parser";
import { blankByteOrderMark } from "../config-file.ts";
import {
  type EntryEdit,
  type Path,
  type Place,
  placesIn,
  type Span,
  SplicedText,
  type Syntax,
} from "./spliced-text.ts";

function spanOf({ offset, length }: Node): Span {
  return [offset, offset + length];
}

function treeOf(text: string): Node | undefined {
  return parseTree(blankByteOrderMark(text), [], { allowTrailingComma: true });
}

/** Of two equal keys the last counts, as in JSON.parse. */
function nodeAt(root: Node | undefined, path: Path): Node | undefined {
  return path.reduce((parent, key) => {
    if (typeof key === "number") return parent?.children?.[key];
    return parent?.children?.findLast(({ children }) => children?.[0]?.value === key)?.children?.[1];
  }, root);
}

function placesOf(container: Node): Place[] {
  return placesIn(spanOf(container), (container.children ?? []).map(spanOf));
}

const json: Syntax = {
  locate(text, path) {
    const value = nodeAt(treeOf(text), path);
    if (!value) return { fields: [], keys: [] };
    const member = value.parent?.type === "property" ? value.parent : value;
    const whole: Place = { span: spanOf(member), from: 0, to: text.length };
    const place = (member.parent && placesOf(member.parent)[member.parent.children?.indexOf(member) ?? 0]) ?? whole;
    const field = { ...place, value: spanOf(value), items: placesOf(value), isLine: false, prefix: "" };
    return { fields: [field], keys: member === value ? [] : [spanOf(member.children?.[0] as Node)] };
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
    const entry = new SplicedText(json, text.slice(start, end), []);
    edit(entry);
    return entry.text + text.slice(end, entries[at + 1]?.span[0]);
  });
  return text.slice(0, entries[0]?.span[0]) + pieces.join("");
}

/** Adds a member that is not there yet, and whatever is missing on the way to it. The position -1 ends a list. */
export function addJson(text: string, path: Path, value: unknown): string {
  const lineBreak = text.includes("\r\n") ? "\r\n" : "\n";
  const root = treeOf(text);
  if (!root) return addJson(`${text.trim() ? text.trimEnd() + lineBreak : ""}{}${lineBreak}`, path, value);
  const [parent, key = ""] = [path.slice(0, -1), path.at(-1)];
  if (!nodeAt(root, parent)) return addJson(text, parent, typeof key === "number" ? [value] : { [key]: value });
  const step = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  const spell = (lead: string): string =>
    (typeof key === "number" ? "" : `${json.key(key)}: `) +
    JSON.stringify(value, null, lead && step).replaceAll("\n", lead);
  const file = new SplicedText(json, text, []);
  file.append(parent, spell, step);
  return file.text;
}

export function removeJson(text: string, path: Path): string {
  const file = new SplicedText(json, text, []);
  file.remove(path);
  return file.text;
}
