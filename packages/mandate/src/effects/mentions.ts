import { pickedMentions } from "../paths/mentions.ts";
import type { Mention } from "../paths/places.ts";
import { pathText } from "../shell/model.ts";
import type { PathSelector } from "../types.ts";
import type { Effects } from "./effects.ts";
import type { Role, Value } from "./usage.ts";

const NO_FILE = /^(-?|\/dev\/(null|zero|u?random|std(in|out|err)|fd\/[012]))$/;

/** The roles that each selector picks for certain, and those that it may. */
const PICKED: Record<PathSelector, { sure: Role[]; unsure: Role[] }> = {
  $paths: { sure: ["name", "read", "write", "edit", "delete", "move", "script"], unsure: ["input", "any", "filter"] },
  $reads: { sure: ["read", "edit", "move"], unsure: ["input", "any", "filter", "script"] },
  $writes: { sure: ["write", "edit", "delete", "move"], unsure: ["any"] },
  $deletes: { sure: ["delete", "move"], unsure: [] },
};

/** The paths of a command that a selector picks. */
export function* effectMentions(effects: Effects, selector: PathSelector): Generator<Mention | null> {
  const { sure, unsure } = PICKED[selector];
  if (effects.unsure) yield null;
  const redirected = {
    $paths: [...effects.inputs, ...effects.outputs],
    $reads: effects.inputs,
    $writes: effects.outputs,
    $deletes: [],
  };
  for (const text of redirected[selector]) yield text === null ? null : { text, base: "." };
  const values = effects.values.filter(({ role }) => sure.includes(role) || unsure.includes(role));
  for (const folder of effects.folders) {
    if (folder === null && (selector === "$paths" || values.length > 0)) yield null;
    if (selector === "$paths") yield { text: ".", base: folder ?? "." };
    for (const value of values)
      yield* valueMentions(value, folder ?? ".", effects.guessed || !sure.includes(value.role));
  }
}

function* valueMentions({ role, word, tree, option }: Value, base: string, unsure: boolean): Generator<Mention | null> {
  // The command in `<(…)` is judged on its own.
  if (word.known ? NO_FILE.test(word.text) : word.shape === "one" && /^<\([^()]*\)$/.test(word.text)) return;
  if (role === "filter" && (word.known || word.shape === "glob")) return yield* pickedMentions(word.text, base);
  if (!word.known) yield null;
  if (word.known || word.shape === "glob")
    yield { text: pathText(word), base, tree, unsure, program: option === "program" };
}
