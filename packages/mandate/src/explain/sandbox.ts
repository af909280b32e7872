import { DEFAULT_WRITE } from "../schema/sandbox.ts";
import type { Mandate } from "../types.ts";
import { folder, host } from "./condition.ts";
import { anyOf, literal, type Phrase, say, series } from "./phrase.ts";

export function explainSandbox({ sandbox = {} }: Mandate): Phrase {
  const { write = DEFAULT_WRITE, hide = [], show = [], hosts = [], ports = [], variables = [] } = sandbox;
  const places = [...hosts.map(host), ...ports.map((port) => say`port ${port} on this machine`)];
  const shown = show.length > 0 ? say`, other than ${anyOf(show)}` : [];
  return [
    say`In the sandbox, commands can write ${write.length > 0 ? say`only in ${series(write.map(folder), "and")}` : "nowhere"}.`,
    hide.length > 0 ? say` They cannot read ${anyOf(hide)}${shown}.` : say` They can read every file but Sayso's own.`,
    places.length > 0 ? say` They can reach ${series(places, "and")} freely.` : say` They can reach no host freely.`,
    variables.length > 0 ? say` They get the secrets in ${series(variables.map(literal), "and")}.` : [],
  ].flat();
}
