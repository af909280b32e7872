import { isTable, stringsIn, type Table } from "./config-file.ts";
import { findProgram, programName } from "./find-program.ts";
import type { Machine } from "./machine.ts";
import { expandVariables, isSaysoProgram } from "./proxied.ts";
import type { ConfiguredServer } from "./servers.ts";
import { signInObstacle } from "./sign-in.ts";

/** In the order in which clients prefer them. */
const URL_KEYS = ["httpUrl", "serverUrl", "url"];

export function urlKeyOf(entry: Table): string | undefined {
  return URL_KEYS.find((key) => typeof entry[key] === "string" && entry[key] !== "");
}

export function variablesOf(entry: Table): Record<string, string> {
  const pairs = Object.entries(isTable(entry.env) ? entry.env : {});
  return Object.fromEntries(
    pairs.filter(([, value]) => typeof value !== "object").map(([name, value]) => [name, String(value)]),
  );
}

/** Takes settings files strongest first. */
export function variablesOfAll(files: { settings: Table }[]): Record<string, string> {
  return Object.assign({}, ...files.toReversed().map(({ settings }) => variablesOf(settings)));
}

/** Sayso's own `permission-prompt` server, which must not wait for an approval itself. */
export function isPermissionPrompt(entry: Table, machine: Machine): boolean {
  if (typeof entry.command !== "string" || urlKeyOf(entry)) return false;
  const words = [entry.command, ...stringsIn(entry.args)].map((word) => expandVariables(word, machine));
  const [program = "", command] = programName(words[0] ?? "") === "node" ? words.slice(1) : words;
  return (
    command === "permission-prompt" &&
    (isSaysoProgram(findProgram(program, machine), "sayso") || isSaysoProgram(program, "sayso"))
  );
}

function isTextTable(value: unknown): boolean {
  return isTable(value) && Object.values(value).every((item) => typeof item === "string");
}

function remoteObstacle(entry: Table, url: string, machine: Machine): string | undefined {
  if (entry.command !== undefined) return "It has both a command and an address. Remove one.";
  if (URL_KEYS.filter((key) => key in entry).length > 1) return "It has two addresses. Remove one.";
  if (!/http|^sse$/i.test(String(entry.type ?? "http")))
    return "The proxy speaks Streamable HTTP and SSE, and this server speaks neither.";
  const unused = ["env", "args", "env_vars"].find((key) => key in entry);
  if (unused) return `It has an address and also "${unused}", which is for a local program. Remove that.`;
  const faulty = ["headers", "http_headers", "env_http_headers"].find(
    (key) => key in entry && !isTextTable(entry[key]),
  );
  return faulty ? `Its "${faulty}" must give each header one text.` : signInObstacle(entry, url, machine);
}

function localObstacle(entry: Table, machine: Machine): string | undefined {
  const { command, args = [] } = entry;
  if (typeof command !== "string" || !command.trim()) return "It has neither a command nor an address.";
  if ((entry.type ?? "stdio") !== "stdio" && entry.type !== "local")
    return 'It has a command, so its "type" must be "stdio".';
  if (!Array.isArray(args) || stringsIn(args).length < args.length) return 'Its "args" must be a list of texts.';
  const isWholeLine = /^[^\s\\/]+\s/.test(command) || /\s-/.test(command);
  if (isWholeLine && !findProgram(command, machine))
    return 'Its "command" is a whole command line. Move the arguments to "args".';
  return undefined;
}

/** Why `sayso wrap` cannot put this server behind the proxy, and what to do. */
export function wrapObstacle(
  { name, scope, entry, cannotWrap }: ConfiguredServer,
  machine: Machine,
): string | undefined {
  if (cannotWrap) return cannotWrap;
  if (scope === "managed") return "It is set for the whole machine. Ask the administrator to run it through sayso-mcp.";
  if (scope === "plugin") return "It comes with an extension. Switch that off, add the server by hand, and wrap it.";
  if (["builtin", ""].includes(name.trim().toLowerCase())) return `The name "${name}" is reserved. Rename the server.`;
  const urlKey = urlKeyOf(entry);
  return urlKey ? remoteObstacle(entry, entry[urlKey] as string, machine) : localObstacle(entry, machine);
}
