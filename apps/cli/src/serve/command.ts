import { join } from "node:path";
import { parseArgs } from "node:util";
import { SaysoError } from "@sayso/protocol";
import { readConfig, startServer } from "@sayso/server";
import { domainFront, type Front, tailscaleFront } from "@sayso/server/fronts";
import { greeting } from "./greeting.ts";

export const usage = `Usage: sayso serve [--domain NAME | --tailscale]

Runs the service: the API and the web app. A phone needs an HTTPS name, which either option gives it.

  --domain NAME          Serve NAME on ports 80 and 443, with a certificate from Let's Encrypt,
                         whose terms you accept by using it. SAYSO_DOMAIN does the same.
  --tailscale            Serve this machine's name in your tailnet.

  SAYSO_PORT             8787
  SAYSO_HOST             The address to listen on. Loopback unless set.
  SAYSO_DATA_DIR         ./data
  SAYSO_PUBLIC_URL       The address that people open. http://localhost:PORT unless set.
  SAYSO_TRUSTED_PROXIES  Reverse proxies whose X-Forwarded-For is believed. None unless set.
  SAYSO_METRICS_TOKEN    Turns on /metrics, for whoever sends it as a bearer token.
  SAYSO_LOG_LEVEL        debug, info, warn, error or silent. Logs are JSON lines on stderr.`;

async function chooseFront(args: string[]): Promise<Front | undefined> {
  const { values } = parseArgs({ args, options: { domain: { type: "string" }, tailscale: { type: "boolean" } } });
  const domain = values.domain ?? (process.env.SAYSO_DOMAIN?.trim() || undefined);
  if (domain !== undefined && values.tailscale)
    throw new SaysoError("usage", "Choose a domain or --tailscale, not both.");
  if (domain !== undefined) return domainFront(domain, process.env);
  return values.tailscale ? tailscaleFront(process.env) : undefined;
}

export async function run(args: string[]): Promise<number> {
  const front = await chooseFront(args);
  const signalled = new Promise<string>((resolve) => {
    process.once("SIGINT", resolve).once("SIGTERM", resolve);
  });
  const server = await startServer({
    config: readConfig({ ...process.env, ...front?.env }),
    migrationsFolder: join(__dirname, "../../migrations"),
    workerProgram: join(__dirname, "serve/worker.cjs"),
    webFolder: join(__dirname, "../web"),
  });
  const { logger, config, log } = server.service;
  try {
    const closeFront = await front?.open(server);
    console.log(greeting(config.publicUrl, server.setupLink));
    logger.info({ version: SAYSO_VERSION, host: config.host, port: config.port, entries: log.head.size }, "Started");
    logger.info({ signal: await signalled }, "Stopping");
    await closeFront?.();
  } finally {
    await server.stop();
    // Everything is on disk, so a send to a collector that never answers must not hold up a restart.
    setTimeout(() => process.exit(), 500).unref();
  }
  return 0;
}
