// Splices of our own, since jsonc-parser's `modify` reformats the neighbours of what it changes and drops comments.
import { applyEdits, createScanner, type Edit, findNodeAtLocation, type Node, parseTree } from "jsonc-parser";

type Path = (string | number)[];

const endOf = ({ offset, length }: Node): number => offset + length;
const lineBreakOf = (text: string): string => (text.includes("\r\n") ? "\r\n" : "\n");
const stepOf = (text: string): string => /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
const isOneLine = (text: string, node: Node): boolean => !text.slice(node.offset, endOf(node)).includes("\n");

function indentAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(text.lastIndexOf("\n", offset) + 1, offset))?.[0] ?? "";
}

/** On one line unless there is an indent. */
function render(text: string, value: unknown, indent?: string): string {
  const lines = JSON.stringify(value, null, stepOf(text));
  if (indent !== undefined) return lines.replaceAll("\n", lineBreakOf(text) + indent);
  return lines.replace(/(,?)\n\s*/g, (_space, comma: string) => comma && ", ");
}

function commaAfter(text: string, member: Node): number | undefined {
  const scanner = createScanner(text, true);
  scanner.setPosition(endOf(member));
  scanner.scan();
  return text[scanner.getTokenOffset()] === "," ? scanner.getTokenOffset() : undefined;
}

function append(text: string, container: Node, key: string | number, value: unknown): Edit[] {
  const last = container.children?.at(-1);
  const close = endOf(container) - 1;
  const offset = text.slice(0, close).trimEnd().length;
  const outer = indentAt(text, container.offset);
  const inner = last && text.slice(container.offset, last.offset).includes("\n") && indentAt(text, last.offset);
  const indent = last && isOneLine(text, container) ? undefined : inner || outer + stepOf(text);
  const space = indent === undefined ? " " : lineBreakOf(text) + indent;
  const member = `${space}${container.type === "object" ? `${JSON.stringify(key)}: ` : ""}${render(text, value, indent)}`;
  if (!last) return [{ offset, length: close - offset, content: member + lineBreakOf(text) + outer }];
  if (commaAfter(text, last) !== undefined) return [{ offset, length: 0, content: `${member},` }];
  return [
    { offset: endOf(last), length: 0, content: "," },
    { offset, length: 0, content: member },
  ];
}

function remove(text: string, node: Node): Edit[] {
  const member = node.parent?.type === "property" ? node.parent : node;
  const container = member.parent as Node;
  const siblings = container.children ?? [];
  const cut = (start: number, end: number): Edit => ({ offset: start, length: end - start, content: "" });
  const previous = siblings[siblings.indexOf(member) - 1];
  const comma = commaAfter(text, member) ?? (previous && commaAfter(text, previous));
  const rest = text.slice(container.offset + 1, member.offset) + text.slice(endOf(member), endOf(container) - 1);
  if (/^[\s,]*$/.test(rest)) return [cut(container.offset + 1, endOf(container) - 1)];
  // The space before it goes too, unless that is the line break which ends a comment and more follows on the line.
  const lineGoesOn = !/^[ \t,]*\r?\n/.test(text.slice(endOf(member)));
  const spaceStart = text.slice(0, member.offset).trimEnd().length;
  const start = lineGoesOn && text.slice(spaceStart, member.offset).includes("\n") ? member.offset : spaceStart;
  return [cut(start, endOf(member)), ...(comma === undefined ? [] : [cut(comma, comma + 1)])];
}

function editsFor(text: string, root: Node, path: Path, value: unknown): Edit[] {
  const node = findNodeAtLocation(root, path);
  if (value === undefined) return node ? remove(text, node) : [];
  if (node) {
    const indent = isOneLine(text, node) && node.children?.length !== 0 ? undefined : indentAt(text, node.offset);
    return [{ offset: node.offset, length: node.length, content: render(text, value, indent) }];
  }
  const key = path.at(-1) as string | number;
  const parent = findNodeAtLocation(root, path.slice(0, -1));
  if (parent?.type === (typeof key === "number" ? "array" : "object")) return append(text, parent, key, value);
  return editsFor(text, root, path.slice(0, -1), typeof key === "number" ? [value] : { [key]: value });
}

/**
 * Sets one value in a JSON file's text, or removes it if `value` is `undefined`. An index of -1 appends.
 * Comments, indentation, line endings and a byte order mark stay.
 */
export function setJson(text: string | undefined, path: Path, value: unknown): string {
  const body = text ?? "";
  const root = parseTree(body.replace(/^\uFEFF/, " "), [], { allowTrailingComma: true });
  if (root) return applyEdits(body, editsFor(body, root, path, value));
  const lineBreak = lineBreakOf(body);
  return setJson(`${body.trim() ? body.trimEnd() + lineBreak : ""}{}${lineBreak}`, path, value);
}
