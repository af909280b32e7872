import type { Assignment, Command, CommandArgument, TestCommand, TestExpression, Word } from "unbash";
import { hasHiddenEffect, isSafeAssignment } from "./builtins.ts";
import { readExpansions } from "./expansions.ts";
import { type Flow, flowAfter, stay, union } from "./folders.ts";
import { type Folders, opaqueCommand, type ShellCommand, type ShellWord } from "./model.ts";
import { readRedirects } from "./redirects.ts";
import { type Scope, spanOf } from "./scope.ts";
import { isOwnVariable, readsOwnVariables, SECRET_VARIABLE, type Variables } from "./variables.ts";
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
  const { variables } = scope;
  const surroundings = { folders, machine: reader.machine, variables, statusIsText: node.name?.text === "echo" };
  const words = source.flatMap((word: CommandArgument) => {
    const expanded = word.type === "Word" ? expandWord(word, surroundings) : [assignmentWord(word)];
    reader.step(scope, expanded.length - 1);
    return expanded;
  });
  const redirects = readRedirects(node.redirects, folders, scope);
  const assigned = assignments.map((assignment) => assignmentWord(assignment, variables));
  const keepsValues = reader.dialect.followsVariables && !node.name && assignments.every(isOwnAssignment);
  const setsVariables =
    !keepsValues && assigned.some(({ text, known }) => !known || !isSafeAssignment(text, reader.safeVariables));
  if (keepsValues && scope.surely === node) for (const word of assigned) variables?.assign(word);
  const command = addCommand(node, words, folders, scope);
  command.files = [...scope.files, ...redirects.files];
  command.assigned = assigned;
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
      opaque:
        hasHiddenEffect(own, reader.safeVariables) && !(reader.dialect.followsVariables && readsOwnVariables(own)),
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
        reader.readText(inner, span, innerFolders, { ...scope, commands: outer.inner, span, variables: undefined });
      else {
        const wrapped = make(inner);
        outer.inner.push(wrapped);
        if (!reader.dialect.layered) continue;
        reader.step({ depth });
        addInner(wrapped, depth + 4);
      }
    }
  };
  addInner(command, scope.depth);
  return command;
}

/** Working out its value must do nothing but run substitutions, which are judged on their own. */
function isOwnAssignment({ name, value, index }: Assignment): boolean {
  if (index || value.type !== "Word" || !isOwnVariable(name)) return false;
  // A copy would hide a secret variable under a harmless name.
  return expandWord(value, { folders: [] }).every(
    ({ text, known, shape }) => known || (shape && !SECRET_VARIABLE.test(text)),
  );
}

function assignmentWord({ name, value, index, append, text }: Assignment, variables?: Variables): ShellWord {
  const [word, another] =
    value.type === "Word" && !index && !append ? expandWord(value, { folders: [], variables }) : [];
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
