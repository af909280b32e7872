import type { Deed } from "../effects/deeds.ts";
import type { Condition, Rule } from "../types.ts";

/** Items written with commas between them, to keep long lists readable here. */
export function listed(...lines: string[]): string[] {
  return lines.flatMap((line) => line.split(", "));
}

/** Every start followed by every ending. */
export function crossed(starts: string, ...endings: string[]): string[] {
  return listed(starts).flatMap((start) => listed(...endings).map((ending) => `${start} ${ending}`));
}

export const command = (shell: string[]): Condition => ({ arg: "$command", shell });
export const does = (...deeds: Deed[]): Condition => ({ arg: "$command", does: deeds });

export const WORK_FOLDERS = ["$project", "$scratch"];
export const IN_PROJECT: Condition = { arg: "$paths", within: WORK_FOLDERS };

export function shellRule(effect: Rule["effect"], id: string, description: string, ...when: Condition[]): Rule {
  return { id, effect, description, action: "shell", when };
}
