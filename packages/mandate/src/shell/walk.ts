import type { AndOr, CompoundList, For, If, ParsedScript, Pipeline, Select, SyntaxNode, While } from "unbash";
import { isLoopVariable } from "./builtins.ts";
import { readCommand, readTest } from "./command.ts";
import { readExpansions } from "./expansions.ts";
import { either, type Flow, stay, union } from "./folders.ts";
import { type Folders, opaqueCommand } from "./model.ts";
import { readRedirects } from "./redirects.ts";
import { type Scope, spanOf } from "./scope.ts";

export function walkScript({ commands }: ParsedScript | CompoundList, folders: Folders, scope: Scope): Flow {
  let flow = stay(folders);
  for (const { command, background } of commands) {
    const before = either(flow);
    const first = command.type === "AndOr" ? command.commands[0] : command;
    flow = walk(command, before, { ...scope, surely: scope.depth === 1 && !background ? first : undefined });
    if (background) flow = stay(before);
  }
  return flow;
}

function walk(node: SyntaxNode, folders: Folders, outer: Scope): Flow {
  const scope = { ...outer, depth: outer.depth + 1 };
  scope.reader.step(scope);
  const unknown = (): void => void scope.commands.push(opaqueCommand(spanOf(node, scope)));
  switch (node.type) {
    case "Command":
      return readCommand(node, folders, scope);
    case "TestCommand":
      return readTest(node, folders, scope);
    case "CompoundList":
      return walkScript(node, folders, scope);
    case "AndOr":
      return walkAndOr(node, folders, scope);
    case "Pipeline":
      return walkPipeline(node, folders, scope);
    case "BraceGroup":
      return walk(node.body, folders, scope);
    case "Subshell":
      walk(node.body, folders, scope);
      return stay(folders);
    case "Redirected": {
      const { files, opaque } = readRedirects(node.redirects, folders, scope);
      if (opaque) unknown();
      const flow = walk(node.command, folders, { ...scope, files: [...scope.files, ...files] });
      // If the redirect fails, nothing inside runs.
      return { ok: flow.ok, failed: union(flow.failed, folders) };
    }
    case "If":
      return walkIf(node, folders, scope);
    case "While":
      return walkLoop([node.clause, node.body], folders, scope);
    case "For":
    case "Select":
      if (hasUnknownHead(node, folders, scope)) unknown();
      return walkLoop([node.body], folders, scope);
    case "Case": {
      const words = [node.word, ...node.items.flatMap(({ pattern }) => pattern)];
      if (readExpansions(words, folders, scope)) unknown();
      // A branch may fall through to the next.
      return stay(node.items.reduce((from, { body }) => union(from, either(walk(body, from, scope))), folders));
    }
    case "ArithmeticFor":
      unknown();
      readExpansions([node.initialize, node.test, node.update], folders, scope);
      return walkLoop([node.body], folders, scope);
    case "ArithmeticCommand":
      unknown();
      readExpansions([node.expression], folders, scope);
      return stay(folders);
    case "Function":
    case "Coproc":
      // A function changes what later words mean, and runs wherever the shell is by then.
      unknown();
      walk(node.body, union(folders, [null]), { ...scope, repeats: true });
      return stay(union(folders, [null]));
    default:
      scope.reader.giveUp(spanOf(node, scope), scope);
      return stay(union(folders, [null]));
  }
}

function walkAndOr({ commands, operators }: AndOr, folders: Folders, scope: Scope): Flow {
  let flow: Flow = { ok: folders, failed: [] };
  for (const [at, command] of commands.entries()) {
    const otherwise = operators[at - 1] === "||";
    const { ok, failed } = walk(command, otherwise ? flow.failed : flow.ok, scope);
    flow = otherwise ? { ok: union(flow.ok, ok), failed } : { ok, failed: union(flow.failed, failed) };
  }
  return flow;
}

function walkPipeline({ commands }: Pipeline, folders: Folders, scope: Scope): Flow {
  const last = commands.map((command) => walk(command, folders, scope)).at(-1);
  // zsh runs the last command in the shell itself, bash does not, and `!` swaps success and failure.
  return stay(union(folders, last ? either(last) : []));
}

function walkIf(node: If, folders: Folders, scope: Scope): Flow {
  let untaken = folders;
  let after: Folders = [];
  for (const { clause, then } of [node, ...node.elif]) {
    const { ok, failed } = walk(clause, untaken, scope);
    after = union(after, either(walk(then, ok, scope)));
    untaken = failed;
  }
  return stay(union(after, node.else ? either(walk(node.else, untaken, scope)) : untaken));
}

function walkLoop(parts: While["body"][], folders: Folders, outer: Scope): Flow {
  const scope = { ...outer, repeats: true };
  const round = (from: Folders): Folders => parts.reduce((at, part) => union(at, either(walk(part, at, scope))), from);
  const after = round(folders);
  // A loop that moves can move any number of times.
  return stay(after.every((folder) => folders.includes(folder)) ? after : round(union(after, [null])));
}

function hasUnknownHead(node: For | Select, folders: Folders, scope: Scope): boolean {
  const usesVariables = readExpansions(node.wordlist ?? [], folders, scope);
  return usesVariables || node.type === "Select" || !isLoopVariable(node.name.text);
}
