import { join } from "node:path";
import { DEFAULT_CLIENT } from "@sayso/mandate/tools";
import type { Client } from "../clients/client.ts";
import { variablesOfAll } from "../clients/entry.ts";
import { type Machine, shortPath } from "../clients/machine.ts";
import { type ClientServers, isFromProject } from "../clients/servers.ts";
import { HOOK_ADAPTERS } from "../hook-setup/all.ts";
import { installCommand } from "../hook-setup/report.ts";
import { type Finding, gap, warning } from "../shared/findings.ts";
import { type Candidate, inTurns, type Trial, tryServer } from "../trial/try-server.ts";
import { checkKeys } from "./keys.ts";
import type { ClientReport, KeyUser, Report } from "./report.ts";
import { checkServer } from "./servers.ts";

export interface Examination {
  /** Holds the `sayso` that is running, and its `sayso-mcp`. */
  programFolder: string;
  /** Start local servers too, and trust the project's files. */
  start?: boolean;
  /** A coding agent without a hook is a gap, and not a warning. */
  requireHook?: boolean;
  /** What a trial of the sandbox found. */
  sandbox?: Finding[];
}

function checkFiles(
  { servers, unreadable, refused = [] }: ClientServers,
  settings: { file: string; scope: string; settings: unknown }[],
  machine: Machine,
): Finding[] {
  const faults = new Map(unreadable.map(({ file, problem }) => [file, problem]));
  const withKey = [...servers.map(({ entry, ...server }) => ({ ...server, settings: entry })), ...settings]
    .filter(({ scope }) => scope === "project")
    .filter(({ settings }) =>
      JSON.stringify(settings, (_, value) => (typeof value === "bigint" ? "" : value)).includes("sayso1.agt_"),
    );
  return [
    ...[...faults].map(([file, problem]) =>
      gap(
        "file_unreadable",
        `${shortPath(machine, file)} ${problem}.`,
        "Mend it. Until then, what it sets up is unknown.",
        file,
      ),
    ),
    ...refused.map(({ file, problem }) =>
      gap(
        "settings_not_loaded",
        `The client will not load ${shortPath(machine, file)}, nor any server in it. ${problem}.`,
        "Mend that in the file.",
        file,
      ),
    ),
    ...[...new Set(withKey.map(({ file }) => file))].map((file) =>
      gap(
        "key_in_project",
        "A project's file holds an agent key, and may be shared.",
        "Remove it, make a new key, and run `sayso connect`.",
        file,
      ),
    ),
  ];
}

/** A client that is merely installed may serve another purpose, or be started only by `sayso run`. */
function hookMissing(client: Client, requireHook: boolean): Finding {
  const message = "Its own terminal and file tools have no hook.";
  return requireHook
    ? gap("hook_missing", message, installCommand(client))
    : warning("built_in_tools", message, installCommand(client));
}

async function examineClient(
  client: Client,
  machine: Machine,
  { programFolder, start = false, requireHook = false }: Examination,
): Promise<{ report: ClientReport; keyUsers: KeyUser[] } | undefined> {
  const reading = client.read(machine);
  const adapter = HOOK_ADAPTERS.find((known) => known.client === client);
  const hasFiles = reading.files.length + reading.servers.length + reading.unreadable.length > 0;
  if (!hasFiles && !adapter?.isPresent?.(machine)) return undefined;

  const hook = await adapter?.examine(machine, join(programFolder, "sayso.cjs"));
  reading.unreadable.push(...(hook?.unreadable ?? []));
  const settings = hook?.settings ?? [];
  const env = variablesOfAll(settings);
  const addressFromProject = "SAYSO_URL" in variablesOfAll(settings.filter(({ scope }) => isFromProject(scope)));
  const variables = start ? env : client.ownVariables?.(machine);
  const trials = { machine, proxy: join(programFolder, "sayso-mcp.cjs"), startsLocal: start, variables };
  const surroundings = {
    client,
    machine,
    env,
    addressFromProject,
    hookCovers: (server: string): boolean => hook?.covers(server) ?? false,
    tryServer: (candidate: Candidate): Promise<Trial> =>
      tryServer({ ...candidate, distrusted: candidate.distrusted && !start }, trials),
  };
  const checks = await inTurns(reading.servers, (server) => checkServer(server, surroundings));
  const servers = checks.map((check) => check.report);

  const findings = [...checkFiles(reading, settings, machine), ...checks.flatMap((check) => check.findings)];
  if (hook) {
    const proxied = servers.filter(({ by }) => by === "proxy").map(({ name }) => name);
    findings.push(...hook.findings, ...hook.conflicts(proxied));
    if (!hook.isInstalled && client.id !== DEFAULT_CLIENT) findings.push(hookMissing(client, requireHook));
  } else if (client.hasBuiltInTools) {
    findings.push(
      warning("built_in_tools", `Its own terminal and file tools pass no hook. Limit them in ${client.name} itself.`),
    );
  }
  const keyUsers = checks.flatMap(({ keyUser }) => keyUser ?? []);
  if (hook?.isInstalled) {
    const needsActions = client.id === DEFAULT_CLIENT ? undefined : client.name;
    keyUsers.push({ name: `${client.name}'s hook`, env: { ...machine.env, ...env }, addressFromProject, needsActions });
  }
  return { report: { id: client.id, name: client.name, servers, findings }, keyUsers };
}

export async function examine(clients: Client[], machine: Machine, examination: Examination): Promise<Report> {
  const found = await Promise.all(clients.map((client) => examineClient(client, machine, examination)));
  const examined = found.filter((client) => client !== undefined);
  const service = await checkKeys(
    machine,
    examined.flatMap(({ keyUsers }) => keyUsers),
  );
  const { sandbox = [] } = examination;
  const reports = examined.map(({ report }) => report);
  const levels = [...service, ...sandbox, ...reports.flatMap(({ findings }) => findings)].map(({ level }) => level);
  const uncovered = reports.flatMap(({ servers }) => servers).filter(({ status }) => status === "uncovered");
  const gaps = uncovered.length + levels.filter((level) => level === "gap").length;
  const warnings = levels.filter((level) => level === "warning").length;
  return { v: 1, ok: gaps === 0, gaps, warnings, service, sandbox, clients: reports };
}
