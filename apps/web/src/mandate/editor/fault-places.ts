import { type Fault, formatPath, visibleText } from "@sayso/protocol";
import { findNodeAtLocation, type Node, parseTree } from "jsonc-parser";

export interface PlacedFault {
  from: number;
  to: number;
  line: number;
  message: string;
}

/** The node at a path, or the nearest one above it that is there. */
function nearest(tree: Node, path: Fault["path"]): Node {
  return findNodeAtLocation(tree, path) ?? nearest(tree, path.slice(0, -1));
}

function rangeOf(text: string, tree: Node | undefined, { path, message }: Fault): [number, number] {
  const [, line, column = "1"] = /^is (?:not JSON at |given twice \()line (\d+)(?:, column (\d+))?/.exec(message) ?? [];
  if (line) {
    const lines = text.split("\n", Number(line));
    const lineEnd = lines.join("\n").length;
    return [Math.min(lineEnd, lineEnd - (lines.at(-1)?.length ?? 0) + Number(column) - 1), lineEnd];
  }
  if (!tree) return [0, 0];
  const node = nearest(tree, path);
  const whole = node.parent?.type === "property" ? node.parent : node;
  const lineEnd = text.indexOf("\n", whole.offset);
  return [whole.offset, Math.min(whole.offset + whole.length, lineEnd === -1 ? text.length : lineEnd)];
}

/** Where in the text each fault lies. */
export function placeFaults(text: string, faults: Fault[]): PlacedFault[] {
  // A fault with no path may be nesting too deep to parse.
  const tree = faults.some(({ path, message }) => path.length > 0 && !message.startsWith("is given twice"))
    ? parseTree(text.replace(/^\uFEFF/, " "), [], { allowTrailingComma: true })
    : undefined;
  return faults.map((fault) => {
    const [from, to] = rangeOf(text, tree, fault);
    const subject = fault.path.length > 0 ? visibleText(formatPath(fault.path)) : "The mandate";
    return {
      from,
      to,
      line: text.slice(0, from).split("\n").length,
      message: `${subject} ${fault.message.replace(/ at line \d+, column \d+| \(line \d+\)/, "")}.`,
    };
  });
}
