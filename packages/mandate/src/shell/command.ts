import type { Assignment, Command, CommandArgument, TestCommand, TestExpression, Word } from "unbash";
import { hasHiddenEffect, isSafeAssignment } from "./builtins.ts";
import { readExpansions } from "./expansions.ts";
import { type Flow, flowAfter, stay, union } from "./folders.ts";
import { type Scope, spanOf } from "./line.ts";
import { type Folders, opaqueCommand, type ShellCommand, type ShellWord } from "./model.ts";
import { readRedirects } from "./redirects.ts";
import { expandWord } from "./words.ts";

/** The parser drops this bracket without reporting an error. */
const AFTER_NAME = /(?:[ \t]|\\\n)*\(/y;

export function readCommand(node: Command, folders: Folders, scope: Scope): Flow {
  const { reader } = scope;
  AFTER_NAME.lastIndex = node.name?.end ?? scope.source.length;
  if (AFTER_NAME.test(scope.source)) reader.giveUp(spanOf(node, scope), scope);
  const assignments = node.prefix.filter((item) => item.type === "Assignment");
  const source = node.name ? [node.name, ...node.args] : [];
  readExpansions([...assignments, ...source], folders, scope);
  const surroundings = { folders, machine: reader.machine, statusIsText: node.name?.text === "echo" };
  const words = source.flatMap((word: CommandArgument) => {
    const expanded = word.type === "Word" ? expandWord(word, surroundings) : [assignmentWord(word)];
    reader.step(scope, expanded.length - 1);
    return expanded;
  });
  const redirects = readRedirects(node.redirects, folders, scope);
  const setsVariables = assignments
    .map(assignmentWord)
    .some(({ text, known }) => !known || !isSafeAssignment(text, reader.safeVariables));
  const command = addCommand(node, words, folders, scope);
  command.files = [...scope.files, ...redirects.files];
  command.opaque ||= setsVariables || redirects.opaque;
  return flowAfter(command, reader.machine);
}

/** `[[ -f x ]]` is judged as a command with those words. */
export function readTest(node: TestCommand, folders: Folders, scope: Scope): Flow {
  readExpansions([node], folders, scope);
  const words = ["[[", ...testWords(node.expression), "]]"].flatMap((word) => {
    return typeof word === "string" ? { text: word, known: true } : expandWord(word, { folders });
  });
  addCommand(node, words, folders, scope);
  return stay(folders);
}

function addCommand(node: Command | TestCommand, words: ShellWord[], folders: Folders, scope: Scope): ShellCommand {
  const { reader, repeats, files } = scope;
  const span = spanOf(node, scope);
  const make = (own: ShellWord[]): ShellCommand => {
    reader.step(scope, (own.length + files.length) / 4);
    return {
      start: span.start,
      end: span.end,
      words: own,
      files,
      folders,
      repeats,
      opaque: hasHiddenEffect(own, reader.safeVariables),
      inner: [],
    };
  };
  const command = make(words);
  scope.commands.push(command);
  // A trap runs wherever the shell is by then.
  const innerFolders = words.some(({ text }, at) => at < 3 && text === "trap") ? union(folders, [null]) : folders;
  const addInner = (outer: ShellCommand, depth: number): void => {
    for (const inner of reader.dialect.innerOf(outer.words)) {
      if (inner === null) outer.inner.push(opaqueCommand(span));
      else if (typeof inner === "string")
        reader.readText(inner, span, innerFolders, { ...scope, commands: outer.inner, span });
      else {
        const wrapped = make(inner);
        outer.inner.push(wrapped);
        if (!reader.dialect.layered) continue;
        reader.step({ ...scope, depth });
        addInner(wrapped, depth + 4);
      }
    }
  };
  addInner(command, scope.depth);
  return command;
}

function assignmentWord({ name, value, index, append, text }: Assignment): ShellWord {
  const [word, another] = value.type === "Word" && !index && !append ? expandWord(value, { folders: [] }) : [];
  return word?.known && !another ? { text: `${name}=${word.text}`, known: true } : { text, known: false };
}

function testWords(test: TestExpression): (string | Word)[] {
  switch (test.type) {
    case "TestUnary":
      return [test.operator, test.operand];
    case "TestBinary":
      return [test.left, test.operator, test.right];
    case "TestLogical":
      return test.operands.flatMap(testWords);
    case "TestNot":
      return ["!", ...testWords(test.operand)];
    case "TestGroup":
      return testWords(test.expression);
  }
}
