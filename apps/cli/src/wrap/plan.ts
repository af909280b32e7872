import { realpathSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { SaysoError, visibleText } from "@sayso/protocol";
import type { Client } from "../clients/client.ts";
import { parseJsonConfig, readText, type Unreadable, valueAt } from "../clients/config-file.ts";
import type { FileChange } from "../clients/edit-file.ts";
import type { Machine } from "../clients/machine.ts";
import type { ConfiguredServer } from "../clients/servers.ts";
import { editJsonEntries } from "../clients/splice/json.ts";
import { editTomlEntries } from "../clients/splice/toml.ts";
import { parseTomlConfig } from "../clients/toml.ts";
import type { Planner, Step } from "./step.ts";

export type Planned<Kind extends Step["kind"]> = Extract<Step, { kind: Kind }> & {
  server: ConfiguredServer;
  client: Client;
};

export interface Plan {
  changes: FileChange[];
  edits: Planned<"edit">[];
  refusals: Planned<"refuse">[];
  unreadable: Unreadable[];
  serverCount: number;
}

function changeOf(file: string, edits: Planned<"edit">[]): FileChange {
  const [parse, editEntries] = file.endsWith(".toml")
    ? [parseTomlConfig, editTomlEntries]
    : [parseJsonConfig, editJsonEntries];
  const before = readText(file) ?? "";
  const config = parse(file, before);
  const located = edits.map(({ server, edit }) => ({ path: [...server.at, server.name], entry: server.entry, edit }));
  if (located.some(({ path, entry }) => !isDeepStrictEqual(valueAt(config, path), entry))) {
    throw new SaysoError("file_changed", `${file} changed meanwhile, so nothing was written. Run this again.`);
  }
  const after = editEntries(before, located);
  // Never leave a client with a file that it cannot read.
  parse(`${file}, once edited,`, after);
  const lines = edits.flatMap(({ server, before, after, note }) => [
    server.name,
    `- ${before}`,
    `+ ${after}`,
    ...(note ? [`  ${note}`] : []),
  ]);
  return { file, before, after, lines };
}

/** Works out the edits to every chosen server. With no `names`, all are chosen. */
export function planEdits(planner: Planner, clients: Client[], machine: Machine, names: string[]): Plan {
  const readings = clients.map((client) => ({ client, ...client.read(machine) }));
  const unreadable = [
    ...new Map(readings.flatMap((reading) => reading.unreadable).map((fault) => [fault.file, fault])).values(),
  ];
  const found = readings.flatMap(({ client, servers }) => servers.map((server) => ({ client, server })));
  const known = new Set(found.map(({ server }) => server.name));
  const unknown = names.find((name) => !known.has(name));
  if (unknown !== undefined && unreadable.length === 0) {
    const choices = known.size > 0 ? `There are: ${[...known].join(", ")}.` : "There are none here.";
    throw new SaysoError("not_found", visibleText(`No server is named "${unknown}". ${choices}`));
  }

  // Two clients may share a file, by its name or through a link.
  const byFile = new Map<string, Map<string, Planned<Step["kind"]>>>();
  for (const { client, server } of found) {
    if (names.length > 0 && !names.includes(server.name)) continue;
    const file = realpathSync(server.file);
    const steps = byFile.get(file) ?? new Map();
    const place = JSON.stringify([...server.at, server.name]);
    if (!steps.has(place)) steps.set(place, { ...planner(server, client, machine), server, client });
    byFile.set(file, steps);
  }
  const groups = [...byFile.values()].map((steps) => [...steps.values()]);
  const editGroups = groups.map((steps) => steps.filter((step) => step.kind === "edit"));
  return {
    changes: editGroups.flatMap((edits) => (edits[0] ? [changeOf(edits[0].server.file, edits)] : [])),
    edits: editGroups.flat(),
    refusals: groups.flat().filter((step) => step.kind === "refuse"),
    unreadable,
    serverCount: groups.flat().length,
  };
}
