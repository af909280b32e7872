import { type AST, parseTOML } from "toml-eslint-parser";
import { blankByteOrderMark } from "../config-file.ts";
import { inlineToml, tomlKey } from "../toml.ts";
import {
  type EntryEdit,
  type Field,
  type Path,
  placesIn,
  type Span,
  SplicedText,
  type Syntax,
} from "./spliced-text.ts";

type Container = AST.TOMLTopLevelTable | AST.TOMLTable | AST.TOMLInlineTable;

function spansOf(nodes: { range: Span }[]): Span[] {
  return nodes.map(({ range }) => range);
}

/** A value may be spelled as a table, as an inline table, or as dotted keys over several lines. */
function locate(text: string, wanted: Path): ReturnType<Syntax["locate"]> {
  const fields: Field[] = [];
  const keys: Span[] = [];
  const visit = (container: Container, depth: number): void => {
    const places = placesIn(container.range, spansOf(container.body));
    container.body.forEach((node, at) => {
      const parts = node.key.keys;
      const shared = parts.slice(0, wanted.length - depth);
      if (shared.some((part, step) => (part.type === "TOMLBare" ? part.name : part.value) !== wanted[depth + step]))
        return;
      const content = node.type === "TOMLTable" ? node : node.value;
      const lastPart = parts[wanted.length - depth - 1];
      if (!lastPart) {
        if (content.type === "TOMLTable" || content.type === "TOMLInlineTable") visit(content, depth + parts.length);
        return;
      }
      keys.push(lastPart.range);
      fields.push({
        ...(places[at] as Field),
        value: content.range,
        items: content.type === "TOMLArray" ? placesIn(content.range, spansOf(content.elements)) : [],
        isLine: container.type !== "TOMLInlineTable",
        prefix: text.slice(node.key.range[0], lastPart.range[0]),
      });
    });
  };
  visit(parseTOML(blankByteOrderMark(text), { tomlVersion: "latest" }).body[0], 0);
  return { fields, keys };
}

const toml: Syntax = {
  locate,
  key: tomlKey,
  pair: (name, value) => `${tomlKey(name)} = ${inlineToml(value)}`,
  value: inlineToml,
};

export function editTomlEntries(text: string, edits: EntryEdit[]): string {
  return edits.reduce((edited, { path, edit }) => {
    // A field on the very first line has no line break before it to copy.
    const entry = new SplicedText(toml, `\n${blankByteOrderMark(edited)}`, path);
    edit(entry);
    return edited.startsWith("\uFEFF") ? `\uFEFF${entry.text.slice(2)}` : entry.text.slice(1);
  }, text);
}
