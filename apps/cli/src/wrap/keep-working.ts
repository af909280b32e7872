import type { ConfiguredServer } from "../clients/servers.ts";
import { inTurns, tryServer } from "../trial/try-server.ts";
import { planEdits } from "./plan.ts";
import type { Selection } from "./rewrite.ts";
import type { Planner } from "./step.ts";

const placeOf = ({ file, at, name }: ConfiguredServer): string => JSON.stringify([file, ...at, name]);

/** Tries each remote server behind the proxy, and gives a planner that leaves alone those which fail there. */
export async function keepingServersWorking(planner: Planner, selection: Selection, proxy: string): Promise<Planner> {
  const { clients, machine, names } = selection;
  const inUse = planEdits(planner, clients, machine, names).edits.filter(({ server }) => !server.disabled);
  const trials = new Map(
    await inTurns(inUse, async ({ server, client, toTry }) => {
      const candidate = toTry && { entry: toTry, client, distrusted: server.scope === "project" };
      const variables = client.ownVariables?.(machine);
      return [
        placeOf(server),
        candidate && (await tryServer(candidate, { machine, proxy, startsLocal: false, variables })),
      ] as const;
    }),
  );
  return (server, client) => {
    const step = planner(server, client, machine);
    const trial = trials.get(placeOf(server));
    if (step.kind !== "edit" || !trial || trial.result === "works") return step;
    if (trial.result === "untried") return { ...step, note: `It was ${trial.why}. \`sayso doctor --start\` tries it.` };
    return { kind: "refuse", why: `It does not work behind the proxy. ${trial.why} To wrap it anyway, add --offline.` };
  };
}
