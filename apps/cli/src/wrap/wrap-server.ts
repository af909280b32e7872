import type { Client } from "../clients/client.ts";
import { stringsIn, type Table, valueAt } from "../clients/config-file.ts";
import { isPermissionPrompt, urlKeyOf, wrapObstacle } from "../clients/entry.ts";
import type { Machine } from "../clients/machine.ts";
import { type ProxyLaunch, proxyLaunch } from "../clients/proxied.ts";
import { NETWORK_VARIABLES } from "../clients/proxy-environment.ts";
import { OAUTH_KEYS } from "../clients/sign-in.ts";
import { type Launcher, proxyLauncher } from "./launcher.ts";
import {
  OAUTH_VARIABLE,
  outlineCommand,
  outlineUrl,
  type Planner,
  SPELLING_VARIABLE,
  type Step,
  usualUrlKey,
} from "./step.ts";

function nameFlag(name: string, joined = false): string[] {
  return joined || name.startsWith("-") ? [`--name=${name}`] : ["--name", name];
}

function wrapLocal(name: string, entry: Table, [command, ...start]: Launcher): Step {
  const args = stringsIn(entry.args);
  // The joined spelling tells `unwrap` that the entry had an empty list, and not none.
  const words = [...start, ...nameFlag(name, "args" in entry && args.length === 0), "--", entry.command as string];
  const before = outlineCommand(entry.command as string, args);
  return {
    kind: "edit",
    before,
    after: [command, ...words.slice(0, -1), before].join(" "),
    edit(text) {
      text.set("command", command);
      if ("args" in entry) text.prepend("args", words);
      else text.addAfter(["command"], "args", words);
    },
  };
}

function wrapRemote(name: string, entry: Table, client: Client, machine: Machine, [command, ...start]: Launcher): Step {
  const urlKey = urlKeyOf(entry) as string;
  const url = entry[urlKey] as string;
  const headersKey = client.remote.headers;
  const headers = Object.keys(entry[headersKey] ?? {}).map((header, at) => [header, `SAYSO_HEADER_${at + 1}`] as const);
  const values = headers.map(([header, variable]) => [variable, valueAt(entry, [headersKey, header])]);
  // Codex can name a variable of its own environment in place of a value.
  const variableHeaders = Object.entries((entry.env_http_headers ?? {}) as Record<string, string>);
  const bearer = stringsIn([entry.bearer_token_env_var]);
  const network = client.id === "codex" ? NETWORK_VARIABLES.filter((variable) => machine.env[variable]) : [];
  const passedOn = [...variableHeaders.map(([, variable]) => variable), ...bearer, ...network];
  const flags = [
    ...(entry.type === "sse" ? ["--sse"] : []),
    ...[...headers, ...variableHeaders].flatMap(([header, variable]) => ["--header-env", `${header}=${variable}`]),
    ...bearer.flatMap((variable) => ["--bearer-env", variable]),
  ];
  const words = (address: string): string[] => [...start, ...nameFlag(name), "--url", address, ...flags];
  const isUsual = urlKey === usualUrlKey(client, "type" in entry) && (entry.type ?? "http") === "http";
  const oauth = OAUTH_KEYS.filter((key) => key in entry);
  const forUnwrap = {
    ...(!isUsual && { [SPELLING_VARIABLE]: `1 ${urlKey} ${entry.type ?? "http"}` }),
    ...(oauth.length > 0 && {
      [OAUTH_VARIABLE]: JSON.stringify(Object.fromEntries(oauth.map((key) => [key, entry[key]]))),
    }),
  };
  return {
    kind: "edit",
    before: outlineUrl(url),
    after: [command, ...words(outlineUrl(url))].join(" "),
    toTry: { args: words(url).slice(start.length), env: Object.fromEntries(values), env_vars: passedOn },
    edit(text) {
      if ("type" in entry) text.set("type", "stdio");
      text.rename([urlKey], "command");
      text.set("command", command);
      text.addAfter(["command"], "args", words(url));
      if (passedOn.length > 0) text.addAfter(["args"], "env_vars", passedOn);
      for (const key of ["env_http_headers", "bearer_token_env_var", ...oauth]) text.remove([key]);
      for (const [header, variable] of headers) text.rename([headersKey, header], variable);
      const lastVariable = headers.at(-1)?.[1];
      const notes = Object.entries(forUnwrap);
      if (lastVariable || notes.length === 0) text.rename([headersKey], "env");
      else text.remove([headersKey]);
      if (lastVariable) for (const [variable, note] of notes) text.addAfter(["env", lastVariable], variable, note);
      else if (notes.length > 0) text.addAfter(["args"], "env", forUnwrap);
    },
  };
}

/** For an entry whose proxy has moved since it was wrapped. */
function mendLauncher({ program, skip }: ProxyLaunch, entry: Table, [command, ...start]: Launcher): Step {
  if (stringsIn(entry.args).length <= skip) return { kind: "refuse", why: "It gives sayso-mcp no server to run." };
  return {
    kind: "edit",
    before: `${program} …`,
    after: [command, ...start, "…"].join(" "),
    edit(text) {
      text.set("command", command);
      text.dropFirst("args", skip);
      if (start.length > 0) text.prepend("args", start);
    },
  };
}

/** `programFolder` holds the `sayso-mcp` of this installation. */
export function wrapWith(programFolder: string): Planner {
  return (server, client, machine) => {
    const { name, entry, scope } = server;
    const launch = proxyLaunch(entry, machine);
    if (launch?.found === "sayso" || isPermissionPrompt(entry, machine)) return { kind: "leave" };
    const why = wrapObstacle(server, machine);
    if (why) return { kind: "refuse", why };
    const launcher = proxyLauncher(scope, machine, programFolder);
    if (launch) return mendLauncher(launch, entry, launcher);
    return urlKeyOf(entry) ? wrapRemote(name, entry, client, machine, launcher) : wrapLocal(name, entry, launcher);
  };
}
