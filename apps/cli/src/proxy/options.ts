import { validateHeaderName, validateHeaderValue } from "node:http";
import { parseArgs } from "node:util";
import { isLoopback } from "@sayso/client";
import { BUILTIN_SERVER, LIMITS, SaysoError } from "@sayso/protocol";
import type { Listening } from "./listen/access.ts";
import type { Headers } from "./remote/endpoint.ts";
import { serverNameOfCommand, serverNameOfUrl } from "./server-name.ts";
import { warn } from "./warn.ts";

const SHORTEST_TOKEN = 16;
const OUR_HEADERS = /^(content-length|content-type|transfer-encoding|mcp-.*)$/;

/** `sayso wrap` moves an entry's header values to its `env`, where other users' `ps` does not show them. */
export const HEADER_VARIABLE = /^SAYSO_HEADER_\d+$/;

const FLAGS = {
  name: { type: "string" },
  url: { type: "string" },
  sse: { type: "boolean" },
  header: { type: "string", multiple: true },
  "header-env": { type: "string", multiple: true },
  "bearer-env": { type: "string" },
  listen: { type: "string" },
  "allow-host": { type: "string", multiple: true },
} as const;

type Flags = ReturnType<typeof parseArgs<{ options: typeof FLAGS }>>["values"];

export interface ProxyOptions {
  name: string;
  server: { command: string[] } | { url: URL; headers: Headers; sse: boolean };
  listening: Listening | undefined;
}

function misuse(message: string): SaysoError {
  return new SaysoError("usage", message);
}

/** Everything after `--` belongs to the server. */
export function readFlags(args: string[]): { flags: Flags; command: string[] } {
  const split = args.includes("--") ? args.indexOf("--") : args.length;
  const { values: flags, positionals } = parseArgs({
    args: args.slice(0, split),
    options: FLAGS,
    allowPositionals: true,
  });
  if (positionals.length > 0) throw misuse("Put -- before the server's command.");
  return { flags, command: args.slice(split + 1) };
}

export function readOptions(args: string[], env: NodeJS.ProcessEnv): ProxyOptions {
  const { flags, command } = readFlags(args);
  if (Boolean(command[0]) === (flags.url !== undefined)) throw misuse("Name one server: -- COMMAND, or --url URL.");
  if (flags.url === undefined && (flags.header || flags["header-env"] || flags["bearer-env"]))
    throw misuse("Headers need --url.");
  if (flags.url === undefined && flags.sse) throw misuse("--sse needs --url.");
  if (flags.listen === undefined && flags["allow-host"]) throw misuse("--allow-host needs --listen.");
  const server =
    flags.url === undefined
      ? { command }
      : { url: readUrl(flags.url), headers: readHeaders(flags, env), sse: flags.sse === true };
  const name = flags.name?.trim() ?? (server.url ? serverNameOfUrl(server.url) : serverNameOfCommand(command));
  if (name === "" || name.length > LIMITS.nameLength)
    throw misuse(`--name takes 1 to ${LIMITS.nameLength} characters.`);
  if (name.toLowerCase() === BUILTIN_SERVER)
    throw misuse(`The name "${BUILTIN_SERVER}" is kept for a client's own tools.`);
  return { name, server, listening: flags.listen === undefined ? undefined : readListening(flags.listen, flags, env) };
}

export function readUrl(text: string): URL {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (!url || !/^https?:$/.test(url.protocol)) throw misuse("A server's address looks like https://example.com/mcp.");
  return url;
}

/** No message quotes a header, which is usually a secret. */
function readHeaders(flags: Flags, env: NodeJS.ProcessEnv): Headers {
  const variable = (name: string): string | undefined => {
    if (name.toUpperCase() === "SAYSO_KEY") throw misuse("SAYSO_KEY is never sent to a server.");
    return env[name]?.trim();
  };
  // Someone may have put the secret itself in the name's place.
  const notSet = (name: string): string =>
    `${/^[A-Z_][A-Z\d_]*$/.test(name) ? name : "The variable given to --header-env or --bearer-env"} is not set.`;
  const cut = (text: string, separator: string, form: string): [string, string] => {
    const at = text.indexOf(separator);
    if (at === -1) throw misuse(`Write it as ${form}.`);
    return [text.slice(0, at).trim().toLowerCase(), text.slice(at + 1).trim()];
  };
  const lines = (env.SAYSO_MCP_HEADERS ?? "").split("\n").filter((line) => line.trim() !== "");
  const pairs = [
    ...lines.map((line) => cut(line, ":", 'a "Name: value" line for each header in SAYSO_MCP_HEADERS')),
    ...(flags.header ?? []).map((text) => cut(text, ":", '--header "Name: value"')),
  ];
  for (const [name, source] of flags["header-env"]?.map((text) => cut(text, "=", "--header-env Name=VARIABLE")) ?? []) {
    const value = variable(source);
    // Clients send a header that their file gives as empty. Codex leaves out one whose variable is unset or blank.
    if (value || (value === "" && HEADER_VARIABLE.test(source))) pairs.push([name, value]);
    else warn(`${notSet(source)} Its header is left out.`);
  }
  if (flags["bearer-env"]) {
    const token = variable(flags["bearer-env"]);
    if (!token) throw new SaysoError("invalid_configuration", notSet(flags["bearer-env"]));
    pairs.push(["authorization", `Bearer ${token}`]);
  }
  for (const [name, value] of pairs) {
    try {
      validateHeaderName(name);
      validateHeaderValue(name, value);
    } catch {
      throw misuse("A header has a character that HTTP does not allow.");
    }
  }
  return Object.fromEntries(pairs.filter(([name]) => !OUR_HEADERS.test(name) && name !== "accept"));
}

function readListening(text: string, flags: Flags, env: NodeJS.ProcessEnv): Listening {
  const [, bracketed, named, port] = /^(?:(?:\[(.+)\]|([^:]+)):)?(\d{1,5})$/.exec(text.trim()) ?? [];
  if (port === undefined || Number(port) > 65_535) throw misuse("--listen takes PORT or HOST:PORT.");
  const host = bracketed ?? named ?? "127.0.0.1";
  const token = env.SAYSO_LISTEN_TOKEN?.trim() || undefined;
  const allowedHosts = (flags["allow-host"] ?? []).map((name) => name.trim().toLowerCase().replace(/:\d+$/, ""));
  if (token === undefined && ![host, ...allowedHosts].every(isLoopback)) {
    throw new SaysoError("invalid_configuration", "Set SAYSO_LISTEN_TOKEN to be reached from beyond this machine.");
  }
  if (token !== undefined && token.length < SHORTEST_TOKEN) {
    throw new SaysoError("invalid_configuration", `SAYSO_LISTEN_TOKEN needs at least ${SHORTEST_TOKEN} characters.`);
  }
  return { host, port: Number(port), token, allowedHosts: [host.toLowerCase(), ...allowedHosts] };
}
