import { claudeCode } from "../clients/anthropic.ts";
import { claudeCodeSettings } from "../clients/claude-code.ts";
import type { Client } from "../clients/client.ts";
import { variablesOf } from "../clients/entry.ts";
import { type Machine, shortPath } from "../clients/machine.ts";
import type { ClientServers } from "../clients/servers.ts";
import { toolPrefix } from "../hook/tool-use.ts";
import { type ClientReport, type Finding, gap, type KeyUser, type Report, warning } from "./findings.ts";
import { checkHooks } from "./hooks.ts";
import { checkKeys } from "./keys.ts";
import { checkNativeRules } from "./native-rules.ts";
import { checkServer } from "./servers.ts";

function checkFiles(
  { servers, unreadable }: ClientServers,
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

function examineClient(
  client: Client,
  machine: Machine,
  ownProgram: string,
): { report: ClientReport; keyUsers: KeyUser[] } | undefined {
  const reading = client.read(machine);
  if (reading.files.length + reading.servers.length + reading.unreadable.length === 0) return undefined;

  const settings = client === claudeCode ? claudeCodeSettings(machine).files : [];
  const env = Object.assign({}, ...settings.toReversed().map((file) => variablesOf(file.settings)));
  const addressFromProject = settings.some(
    (file) => ["project", "local"].includes(file.scope) && "SAYSO_URL" in variablesOf(file.settings),
  );
  const hooks =
    client === claudeCode ? checkHooks(settings, machine, { ...machine.env, ...env }, ownProgram) : undefined;
  const hookCovers = (server: string): boolean => hooks?.covers(`${toolPrefix(server)}any_tool`) ?? false;
  const checks = reading.servers.map((server) =>
    checkServer(server, { client, machine, env, addressFromProject, hookCovers }),
  );
  const servers = checks.map((check) => check.report);

  const findings = [...checkFiles(reading, settings, machine), ...checks.flatMap((check) => check.findings)];
  if (hooks) {
    const proxied = servers.filter(({ by }) => by === "proxy").map(({ name }) => name);
    findings.push(...hooks.findings, ...checkNativeRules(settings, proxied));
  } else if (client.hasBuiltInTools) {
    findings.push(
      warning("built_in_tools", `Its own terminal and file tools pass no hook. Limit them in ${client.name} itself.`),
    );
  }
  const keyUsers = checks.flatMap(({ keyUser }) => keyUser ?? []);
  if (hooks?.isInstalled)
    keyUsers.push({ name: "Claude Code's hook", env: { ...machine.env, ...env }, addressFromProject });
  return { report: { id: client.id, name: client.name, servers, findings }, keyUsers };
}

/** `ownProgram` is the `sayso` that is running. */
export async function examine(clients: Client[], machine: Machine, ownProgram: string): Promise<Report> {
  const examined = clients.flatMap((client) => examineClient(client, machine, ownProgram) ?? []);
  const service = await checkKeys(
    machine,
    examined.flatMap(({ keyUsers }) => keyUsers),
  );
  const reports = examined.map(({ report }) => report);
  const levels = [...service, ...reports.flatMap(({ findings }) => findings)].map(({ level }) => level);
  const uncovered = reports.flatMap(({ servers }) => servers).filter(({ status }) => status === "uncovered");
  const gaps = uncovered.length + levels.filter((level) => level === "gap").length;
  const warnings = levels.filter((level) => level === "warning").length;
  return { v: 1, ok: gaps === 0, gaps, warnings, service, clients: reports };
}
