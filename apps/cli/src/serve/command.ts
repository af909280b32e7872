import { join } from "node:path";
import { parseArgs } from "node:util";
import { type RunningServer, readConfig, startServer } from "@sayso/server";

export const usage = `Usage: sayso serve

Runs the service: the API and the web app, on one port.

  SAYSO_PORT             8787
  SAYSO_HOST             The address to listen on. Loopback unless set.
  SAYSO_DATA_DIR         ./data
  SAYSO_PUBLIC_URL       The address that people open. http://localhost:PORT unless set.
  SAYSO_TRUSTED_PROXIES  Reverse proxies whose X-Forwarded-For is believed. None unless set.
  SAYSO_METRICS_TOKEN    Turns on /metrics, for whoever sends it as a bearer token.
  SAYSO_LOG_LEVEL        debug, info, warn, error or silent. Logs are JSON lines on stderr.`;

function greeting({ service, setupLink }: RunningServer): string {
  const running = `Sayso is running at ${service.config.publicUrl}`;
  if (!setupLink) return running;
  return `${running}\n\nOpen this one-time link to create your passkey. Whoever opens it first becomes the owner.\n\n  ${setupLink}\n`;
}

export async function run(args: string[]): Promise<number> {
  parseArgs({ args });
  const signalled = new Promise<string>((resolve) => {
    process.once("SIGINT", resolve).once("SIGTERM", resolve);
  });
  const server = await startServer({
    config: readConfig(process.env),
    migrationsFolder: join(__dirname, "../../migrations"),
    workerProgram: join(__dirname, "serve/worker.cjs"),
    webFolder: join(__dirname, "../web"),
  });
  const { logger, config, log } = server.service;
  console.log(greeting(server));
  logger.info({ version: SAYSO_VERSION, host: config.host, port: config.port, entries: log.head.size }, "Started");
  logger.info({ signal: await signalled }, "Stopping");
  await server.stop();
  return 0;
}
