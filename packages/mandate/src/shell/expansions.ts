import type { SyntaxNode } from "unbash";
import { loadBash } from "#parsers";
import type { Folders } from "./model.ts";
import { type Scope, spanOf } from "./scope.ts";
import { quotedHeredoc } from "./words.ts";

const USES_VARIABLES = new Set(["SimpleExpansion", "ParameterExpansion", "ArithmeticExpansion", "LocaleString"]);

/** Adds the commands in the substitutions under these nodes. True if they also read variables or do arithmetic. */
export function readExpansions(nodes: readonly (SyntaxNode | undefined)[], folders: Folders, scope: Scope): boolean {
  const { reader } = scope;
  let usesVariables = false;
  const visit = (node: SyntaxNode, quoted: boolean, depth: number): void => {
    reader.step({ depth });
    if (
      node.type === "CommandExpansion" ||
      node.type === "ProcessSubstitution" ||
      node.type === "ArithmeticCommandExpansion"
    ) {
      reader.parsing(4 * node.text.length);
      const { script } = node;
      const span = spanOf(node, scope);
      if (quoted && quotedHeredoc(script) !== undefined) return;
      // `${ command; }` runs in the shell itself.
      if (!script || node.text.startsWith("${")) reader.giveUp(span, scope);
      const decoded = script?.source === undefined ? scope.span : span;
      if (script) reader.readScript(script, span, folders, { ...scope, depth, span: decoded });
      return;
    }
    usesVariables ||= USES_VARIABLES.has(node.type);
    loadBash().forEachChild(node, (child) => visit(child, node.type === "DoubleQuoted", depth + 1));
  };
  for (const node of nodes) if (node) visit(node, false, scope.depth);
  return usesVariables;
}
