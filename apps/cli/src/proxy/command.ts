import { isLoopback } from "@sayso/client";
import { announceProxy } from "../hook/behind-proxy.ts";
import { runOfThisProcess } from "../shared/run-name.ts";
import { Guard } from "./gating/guard.ts";
import { Children } from "./listen/children.ts";
import { serveHttp } from "./listen/listen.ts";
import { Passthrough } from "./listen/passthrough.ts";
import { type ProxyOptions, readOptions } from "./options.ts";
import { Bearer } from "./remote/bearer.ts";
import { Endpoint } from "./remote/endpoint.ts";
import { Remote } from "./remote/remote.ts";
import { Child } from "./stdio/child.ts";
import { serveStdio } from "./stdio/serve.ts";
import type { Connect } from "./upstream.ts";

export const usage = `Usage: sayso-mcp [OPTIONS] -- COMMAND [ARGUMENT…]
       sayso-mcp [OPTIONS] --url URL
       sayso-mcp login URL | logout URL

Stands in front of an MCP server, and lets a tool call through only on Sayso's verified say-so.

  --name NAME                 The server's name in mandates. Default: from the command or the URL's host
  --url URL                   A remote server, in place of a command
  --sse                       It speaks the older SSE transport. Without --listen, that is also found out
  --header "Name: value"      A header for that server (repeatable)
  --header-env Name=VARIABLE  The same, with the value taken from the environment
  --bearer-env VARIABLE       Sends the variable's value as a bearer token
  --listen [HOST:]PORT        Serve Streamable HTTP at /mcp, in place of stdio. Default host: 127.0.0.1
  --allow-host NAME           A name under which clients reach the listener (repeatable)

  SAYSO_KEY                   The agent's key. Default: the one saved by \`sayso connect\`
  SAYSO_URL                   The service. Default: http://localhost:8787
  SAYSO_HOLD_MAX_S            Seconds that a call waits for a person. Default: 50
  SAYSO_MCP_HEADERS           Headers for --url, a "Name: value" on each line
  SAYSO_LISTEN_TOKEN          The bearer token that --listen demands. Required beyond loopback`;

export async function run(args: string[]): Promise<number> {
  if (args[0] === "--version") {
    console.log(SAYSO_VERSION);
    return 0;
  }
  const options = readOptions(args, process.env);
  const { name, server } = options;
  announceProxy(args);
  // A listener outlives its clients' sessions, and stopping its run would stop them all.
  const runName = options.listening ? process.env.SAYSO_RUN : runOfThisProcess();
  const guard = new Guard(name, "url" in server && !isLoopback(server.url.hostname), runName);
  const stopping = new AbortController();
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => stopping.abort());
  // A client that has gone takes stderr with it, and the server must still be stopped.
  process.stderr.on("error", () => {});
  const preparing = new AbortController();
  guard.prepare(preparing.signal);
  try {
    return await serve(options, guard, stopping.signal);
  } finally {
    preparing.abort();
    await guard.close();
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.removeAllListeners(signal);
  }
}

function serve({ server, listening }: ProxyOptions, guard: Guard, signalled: AbortSignal): Promise<number> {
  let connect: Connect;
  if ("command" in server) connect = (events) => new Child(server.command, events);
  else {
    const bearer = new Bearer(server.url);
    const open = (): Endpoint => new Endpoint(server.url, server.headers, bearer);
    if (listening && !server.sse)
      return serveHttp(new Passthrough(guard, open(), listening.token === undefined), listening, signalled);
    connect = (events) => new Remote(open(), events, server.sse);
  }
  return listening
    ? serveHttp(new Children(guard, connect), listening, signalled)
    : serveStdio(guard, connect, signalled);
}
