import { isAbsolute, relative } from "node:path";
import type { Client } from "../clients/client.ts";
import { stringsIn } from "../clients/config-file.ts";
import { isPermissionPrompt, variablesOf, wrapObstacle } from "../clients/entry.ts";
import type { Machine } from "../clients/machine.ts";
import { proxyLaunch } from "../clients/proxied.ts";
import { NETWORK_VARIABLES, proxyEnvironment } from "../clients/proxy-environment.ts";
import type { ConfiguredServer } from "../clients/servers.ts";
import { type Finding, gap, warning } from "../shared/findings.ts";
import { listOf, shellLine } from "../shared/words.ts";
import type { Candidate, Trial } from "../trial/try-server.ts";
import type { KeyUser, ServerReport } from "./report.ts";

const PROXY_HOLD_SECONDS = 50;
/** The official SDK's, which a client with no published timeout probably keeps. */
const USUAL_TIMEOUT_SECONDS = 60;

export interface ServerCheck {
  report: ServerReport;
  findings: Finding[];
  keyUser?: KeyUser;
}

export interface Surroundings {
  client: Client;
  machine: Machine;
  /** What the client's own settings add to the environment, and whether a project's file sets the address. */
  env: Record<string, string>;
  addressFromProject: boolean;
  hookCovers(server: string): boolean;
  tryServer(candidate: Candidate): Promise<Trial>;
}

function commandFor(verb: string, { name, file }: ConfiguredServer, { client, machine }: Surroundings): string {
  const extra = machine.extraFiles?.includes(file) ? ["--mcp-config", relative(machine.cwd, file)] : [];
  return shellLine(["sayso", verb, "--client", client.id, ...extra, ...(name.startsWith("-") ? ["--"] : []), name]);
}

function checkHold(
  { name, entry, file }: ConfiguredServer,
  { client, machine }: Surroundings,
  env: NodeJS.ProcessEnv,
): Finding[] {
  const hold = Number(env.SAYSO_HOLD_MAX_S?.trim() || PROXY_HOLD_SECONDS);
  const known = client.timeoutSeconds(entry, machine);
  const timeout = known ?? USUAL_TIMEOUT_SECONDS;
  if (!(hold >= timeout)) return [];
  const raise = client.timeoutSetting ? `, or give the server ${client.timeoutSetting(Math.ceil(hold) + 60)}` : "";
  return [
    (known ? gap : warning)(
      "hold_too_long",
      `${name} holds a call for ${hold} s, and ${client.name} ${known ? "gives" : "may give"} up after ${timeout} s, before the agent sees the approval link.`,
      `Set SAYSO_HOLD_MAX_S to ${Math.floor((timeout * 5) / 6)} in its env${raise}.`,
      file,
    ),
  ];
}

function checkNetwork(
  { name, file }: ConfiguredServer,
  { client, machine }: Surroundings,
  env: NodeJS.ProcessEnv,
): Finding[] {
  const given = Object.keys(env).flatMap((variable) => (env[variable] ? [variable.toUpperCase()] : []));
  const missing = NETWORK_VARIABLES.filter(
    (variable) => machine.env[variable] && !given.includes(variable.toUpperCase()),
  );
  if (missing.length === 0) return [];
  const message = `${client.name} does not pass ${listOf(missing)} on to ${name}, which may then not reach Sayso or its server.`;
  return [warning("network_variables_missing", message, "Add them to the server's env.", file)];
}

export async function checkServer(server: ConfiguredServer, around: Surroundings): Promise<ServerCheck> {
  const { name, scope, file, entry } = server;
  const { client, machine } = around;
  const only = (
    status: ServerReport["status"],
    by: ServerReport["by"],
    message: string,
    mend?: string,
  ): ServerCheck => ({
    report: { name, scope, file, status, by, working: null, message, mend },
    findings: [],
  });
  if (server.disabled) return only("unused", null, "switched off");
  if (server.shadowed) return only("unused", null, "overridden by another of this name");

  const env = proxyEnvironment(entry, client, machine, around.env);
  const addressFromProject = around.addressFromProject || (scope === "project" && "SAYSO_URL" in variablesOf(entry));
  // VS Code asks for such a value when it starts the server.
  const isAsked = env.SAYSO_KEY?.includes("${input:");
  const keyUser = isAsked ? undefined : { name: `${name} in ${client.name}`, env, addressFromProject };
  if (isPermissionPrompt(entry, machine)) return { ...only("covered", "itself", "Sayso's permission prompt"), keyUser };

  const launch = proxyLaunch(entry, machine);
  const mend = wrapObstacle(server, machine) ?? commandFor("wrap", server, around);
  if (!launch || launch.found === "other") {
    if (around.hookCovers(name)) return only("covered", "hook", "covered by the hook");
    return only("uncovered", null, launch ? "not covered: its sayso-mcp is not Sayso's" : "not covered", mend);
  }

  const findings = [...checkHold(server, around, env), ...checkNetwork(server, around, env)];
  if (launch.found === "nothing") {
    // The client's PATH may differ from this one.
    const [level, where] = isAbsolute(launch.program) ? [gap, "is missing"] : [warning, "is not on this PATH"];
    findings.push(level("proxy_missing", `${name} cannot start: ${launch.program} ${where}.`, mend, file));
  }
  const own = { ...entry, args: stringsIn(entry.args).slice(launch.skip) };
  const trial: Trial = findings.some(({ code }) => code === "proxy_missing")
    ? { result: "untried", why: "not started" }
    : await around.tryServer({ entry: own, client, distrusted: scope === "project" });
  if (trial.result === "fails") {
    const undo = `Mend that, or if it works without the proxy: ${commandFor("unwrap", server, around)}`;
    findings.push(gap("server_broken", `${name} does not work behind the proxy. ${trial.why}`, undo, file));
  }
  const state = trial.result === "untried" ? trial.why : trial.result === "works" ? "and working" : "but not working";
  const { report } = only("covered", "proxy", `covered by the proxy, ${state}`);
  return {
    report: { ...report, working: trial.result === "untried" ? null : trial.result === "works" },
    findings,
    keyUser,
  };
}
