import type { Client } from "../clients/client.ts";
import { isTable, stringsIn, type Table } from "../clients/config-file.ts";
import { variablesOf } from "../clients/entry.ts";
import { proxyLaunch } from "../clients/proxied.ts";
import { OAUTH_KEYS } from "../clients/sign-in.ts";
import type { Value } from "../clients/splice/spliced-text.ts";
import { HEADER_VARIABLE, readFlags } from "../proxy/options.ts";
import {
  OAUTH_VARIABLE,
  outlineCommand,
  outlineUrl,
  type Planner,
  SPELLING_VARIABLE,
  type Step,
  usualUrlKey,
} from "../wrap/step.ts";

const WRAP_FLAGS = ["name", "url", "sse", "header-env", "bearer-env"];

const BY_HAND: Step = { kind: "refuse", why: "It is not in the form that `sayso wrap` writes. Take it out by hand." };

function isOurs(variable: string): boolean {
  return variable.startsWith("SAYSO_");
}

function unwrapLocal(entry: Table, args: string[], dashes: number): Step {
  const [command, ...rest] = args.slice(dashes + 1);
  if (!command) return BY_HAND;
  const variables = Object.keys(variablesOf(entry));
  const ours = variables.filter(isOurs);
  const keepsList = rest.length > 0 || /^--name=[^-]/.test(args[dashes - 1] ?? "");
  return {
    kind: "edit",
    before: `sayso-mcp … -- ${outlineCommand(command, rest)}`,
    after: outlineCommand(command, rest),
    note: ours.length > 0 ? `Removes ${ours.join(", ")}, which the server must not see.` : undefined,
    edit(text) {
      text.set("command", command);
      if (keepsList) text.dropFirst("args", dashes + 2);
      else text.remove(["args"]);
      if (ours.length > 0 && ours.length === variables.length) text.remove(["env"]);
      for (const variable of ours) text.remove(["env", variable]);
    },
  };
}

function flagsIn(args: string[]): ReturnType<typeof readFlags>["flags"] {
  try {
    return readFlags(args).flags;
  } catch {
    return {};
  }
}

function tableIn(json: string): Table | undefined {
  try {
    return [JSON.parse(json)].find(isTable);
  } catch {
    return undefined;
  }
}

function unwrapRemote(entry: Table, client: Client, args: string[]): Step {
  const flags = flagsIn(args);
  const { url, "header-env": pairs = [], "bearer-env": bearer } = flags;
  const variables = variablesOf(entry);
  const headers = pairs.map((pair) => pair.split("=") as [header: string, variable: string]);
  const written = headers.filter(([, variable]) => HEADER_VARIABLE.test(variable) && variable in variables);
  const variableHeaders = headers.filter((header) => !written.includes(header));
  const isAsWrapped =
    Object.keys(flags).every((flag) => WRAP_FLAGS.includes(flag)) &&
    Object.keys(variables).every(isOurs) &&
    (client.id === "codex" || (variableHeaders.length === 0 && !bearer));
  const oauth = tableIn(variables[OAUTH_VARIABLE] ?? "{}");
  if (typeof url !== "string" || !isAsWrapped || !oauth) return BY_HAND;
  const [, urlKey = usualUrlKey(client, "type" in entry), type = flags.sse ? "sse" : "http"] =
    variables[SPELLING_VARIABLE]?.split(" ") ?? [];
  const others = Object.keys(variables).filter((name) => !written.some(([, variable]) => variable === name));
  return {
    kind: "edit",
    before: `sayso-mcp … --url ${outlineUrl(url)}`,
    after: outlineUrl(url),
    edit(text) {
      if ("type" in entry) text.set("type", type);
      if (variableHeaders.length > 0)
        text.addAfter(["command"], "env_http_headers", Object.fromEntries(variableHeaders));
      if (bearer) text.addAfter(["command"], "bearer_token_env_var", bearer);
      for (const key of OAUTH_KEYS) if (key in oauth) text.addAfter(["args"], key, oauth[key] as Value);
      text.remove(["env_vars"]);
      if (written.length === 0 && others.length > 0) text.remove(["env"]);
      for (const variable of others) text.remove(["env", variable]);
      for (const [header, variable] of written) text.rename(["env", variable], header);
      text.rename(["env"], client.remote.headers);
      text.remove(["args"]);
      text.set("command", url);
      text.rename(["command"], urlKey);
    },
  };
}

export const unwrapServer: Planner = ({ entry, scope }, client, machine) => {
  const launch = proxyLaunch(entry, machine);
  if (!launch) return { kind: "leave" };
  if (scope === "managed" || scope === "plugin")
    return { kind: "refuse", why: "Its file is not this user's to change." };
  const args = stringsIn(entry.args);
  if (args.length !== (entry.args as unknown[] | undefined)?.length) return BY_HAND;
  const dashes = args.indexOf("--");
  return dashes >= 0 ? unwrapLocal(entry, args, dashes) : unwrapRemote(entry, client, args.slice(launch.skip));
};
