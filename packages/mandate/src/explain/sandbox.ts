import { DEFAULT_WRITE } from "../schema/sandbox.ts";
import type { Mandate } from "../types.ts";
import { folder, host } from "./condition.ts";
import { anyOf, literal, type Phrase, say, series } from "./phrase.ts";

/** What commands can write, read, reach and get. */
function abilities({ sandbox = {} }: Mandate): Phrase[] {
  const { write = DEFAULT_WRITE, hide = [], show = [], hosts = [], ports = [], variables = [] } = sandbox;
  const places = [...hosts.map(host), ...ports.map((port) => say`port ${port} on this machine`)];
  const shown = show.length > 0 ? say`, other than ${anyOf(show)}` : [];
  return [
    write.length > 0 ? say`can write only in ${series(write.map(folder), "and")}` : say`can write nowhere`,
    hide.length > 0 ? say`cannot read ${anyOf(hide)}${shown}` : say`can read every file but Sayso's own`,
    places.length > 0 ? say`can reach ${series(places, "and")} freely` : say`can reach no host freely`,
    variables.length > 0
      ? say`get the secrets in ${series(variables.map(literal), "and")}`
      : say`get no secret variables`,
  ];
}

/** Beside another mandate, it says only what differs. */
export function explainSandbox(mandate: Mandate, other?: Mandate): Phrase {
  const others = other && abilities(other);
  return abilities(mandate)
    .filter((ability, at) => !others || JSON.stringify(ability) !== JSON.stringify(others[at]))
    .flatMap((ability, at) => (at === 0 ? say`In the sandbox, commands ${ability}.` : say` They ${ability}.`));
}
