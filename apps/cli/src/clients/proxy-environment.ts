import type { Client } from "./client.ts";
import { stringsIn, type Table } from "./config-file.ts";
import { variablesOf } from "./entry.ts";
import type { Machine } from "./machine.ts";
import { expandVariables } from "./proxied.ts";

/** What a proxy needs in a network that has an outbound proxy or a private certificate authority. */
export const NETWORK_VARIABLES = ["HTTPS_PROXY", "https_proxy", "NO_PROXY", "no_proxy", "NODE_EXTRA_CA_CERTS"];

const ALWAYS_PASSED = ["HOME", "PATH", "USER", "USERPROFILE", "APPDATA", "LOCALAPPDATA", "SYSTEMROOT", "TEMP"];

/** The variables with which a client starts an entry. `fromSettings` is what the client's own settings add. */
export function proxyEnvironment(
  entry: Table,
  client: Client,
  machine: Machine,
  fromSettings: Record<string, string> = {},
): NodeJS.ProcessEnv {
  const passed = [
    ...(client.passesEnvironment ? Object.keys(machine.env) : ALWAYS_PASSED),
    ...stringsIn(entry.env_vars),
  ];
  const known = { ...machine, env: { ...machine.env, ...fromSettings } };
  const own = Object.entries(variablesOf(entry)).map(([name, value]) => [
    name,
    expandVariables(value.replace(/^\$(\w+)$/, "$${$1}"), known),
  ]);
  return {
    ...Object.fromEntries(passed.map((name) => [name, machine.env[name]])),
    ...fromSettings,
    ...Object.fromEntries(own),
  };
}
