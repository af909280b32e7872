import { DEEDS } from "../effects/deeds.ts";
import type { Condition, Rule } from "../types.ts";
import { anyOf, literal, type Phrase, say } from "./phrase.ts";
import { isInterpreter, isLauncher } from "./programs.ts";

/** `*`, `python *`, `sh -c *` and `sudo *`, but not `python manage.py *`. */
function runsAnyCode(pattern: string): boolean {
  const [program = "", ...rest] = pattern.split(/\s+/);
  if (/^\*+$/.test(program)) return true;
  // `command -v` only looks a name up, and the evaluator reads awk scripts itself.
  if (program === "awk" || (program === "command" && /^-v$/i.test(rest[0] ?? ""))) return false;
  const isOpen = pattern.endsWith("*") || (rest.length === 0 && isInterpreter(program));
  return isOpen && (isInterpreter(program) || isLauncher(program)) && rest.every((word) => /^(-|\*+$)/.test(word));
}

function conditionCautions({ shell = [], within = [], glob = [], does = [] }: Condition): Phrase[] {
  const grave = does.filter((deed) => DEEDS[deed].grave);
  const open = shell.filter(runsAnyCode);
  const everything =
    within.find((folder) => /^(\/|~\/?)$/.test(folder)) ?? glob.find((pattern) => /^[/~]*\*\*(\/\*)?$/.test(pattern));
  return [
    ...(open.length > 0
      ? [say`${anyOf(open)} can run any code, which gets round every rule about paths and commands.`]
      : []),
    ...(grave.length > 0 ? [say`This allows what cannot be taken back: ${anyOf(grave)}.`] : []),
    ...(everything ? [say`${literal(everything)} takes in keys, settings and everything else kept there.`] : []),
  ];
}

/** Where an allow rule grants more than it may seem to. */
export function cautionsFor({ effect, tool = [], action = [], contained, outside, when = [] }: Rule): Phrase[] {
  if (effect !== "allow") return [];
  // Whatever it allows stays in the sandbox.
  if (contained) return [];
  if (when.length === 0 && outside) return [say`This lets every command out of the sandbox.`];
  const runsAnything = when.every(({ does, doesNot }) => does?.includes("run") || doesNot?.includes("run") === false);
  if ([action].flat().includes("shell") && runsAnything) return [say`This can run any program, with no sandbox.`];
  if (when.length > 0) return when.flatMap(conditionCautions);
  const tools = [tool].flat();
  if (tools.some((name) => /^\*+$/.test(name))) return [say`This allows everything that no other rule stops.`];
  const shells = tools.filter((name) => ["Bash", "PowerShell", "Monitor"].includes(name));
  return shells.length > 0 ? [say`${anyOf(shells)} can run any command here.`] : [];
}
