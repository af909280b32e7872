import type { HereDoc, SyntaxNode } from "unbash";
import { loadBash } from "#parsers";

/** Also the most that Linux passes to `bash -c`. */
const MOST_CODE = 2 ** 17;
/** A long heredoc is looked for at this point of a line. */
const HEAD = 2 ** 13;
const MOST_OPENINGS = { "<<": 1000, "$(": 1000, "(": 10_000 };
/** The parser may read the rest of the line again for each `$(`. */
const MOST_REREAD = 2 ** 24;

/** The parser cannot be stopped once it has started, so a line is measured first. */
export function isQuickToParse(text: string): boolean {
  const code = text.length > HEAD ? withoutLongHeredoc(text) : text;
  const count = (opening: string, most: number): number => code.split(opening, most + 2).length - 1;
  return (
    code.length <= MOST_CODE &&
    Object.entries(MOST_OPENINGS).every(([opening, most]) => count(opening, most) <= most) &&
    count("$(", 1000) * text.length <= MOST_REREAD
  );
}

/** A file that an agent writes through a heredoc costs the parser next to nothing. */
function withoutLongHeredoc(text: string): string {
  const head = text.slice(0, HEAD);
  const heredoc = head.includes("<<") ? openHeredoc(loadBash().parse(head), 0) : undefined;
  const delimiter = heredoc?.delimiter;
  if (!delimiter || delimiter.value.length > 256) return text;
  const name = delimiter.value.replace(/\W/g, (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, "0")}`);
  const from = heredoc.body.pos - 1;
  const length = text.slice(from).search(new RegExp(`\\n\\t*${name}(?:[\\n)]|$)`));
  if (text[from] !== "\n" || length === -1) return text;
  const isData = delimiter.quoted || !/[$`\\]/.test(text.slice(from, from + length));
  return isData ? text.slice(0, from) + text.slice(from + length) : text;
}

function openHeredoc(node: SyntaxNode, depth: number): HereDoc | undefined {
  if (node.type === "HereDoc") return node.closing ? undefined : node;
  if (depth > 12) return undefined;
  let found: HereDoc | undefined;
  loadBash().forEachChild(node, (child) => {
    found ??= openHeredoc(child, depth + 1);
  });
  return found;
}
