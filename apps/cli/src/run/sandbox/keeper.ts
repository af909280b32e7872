// The first program in the sandbox. It starts each command there, so that a run's commands share one network and one
// set of processes. Those commands could take its place, so nothing that it says is trusted.
import { createServer, Socket } from "node:net";
import { localRunner } from "../relay/process.ts";
import { KEEPER_PORT } from "../relay/runner.ts";
import { serveOver } from "../relay/wire.ts";
import { acceptThrough, INWARD_FD, OUTWARD_FD, splice, tunnelThrough } from "./tunnel.ts";

const LOOPBACK = "localhost,127.0.0.1,::1,0.0.0.0";

// `pkill node` is meant for the agent's own server.
process.title = "sayso-keeper";
process.on("SIGTERM", () => {}).on("SIGINT", () => {});

const openOutward = tunnelThrough(new Socket({ fd: OUTWARD_FD }));
function forward(port: number, host: string, purpose: string): void {
  createServer({ allowHalfOpen: true, noDelay: true }, (socket) => splice(socket, openOutward(purpose)))
    .on("error", () => {})
    .listen(port, host);
}

forward(KEEPER_PORT, "127.0.0.1", "outside");
for (const port of process.argv.slice(2)) {
  for (const host of ["127.0.0.1", "::1"]) forward(Number(port), host, port);
}

/** The sandbox library's variables, which lead to its proxy. Only the sandbox's own loopback is reached without it. */
const proxy = {
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => /proxy|^GIT_|^JAVA_|^SANDBOX_/i.test(name))),
  NO_PROXY: LOOPBACK,
  no_proxy: LOOPBACK,
  NODE_USE_ENV_PROXY: "1",
};
const run = localRunner("/dev/shm");
const inward = new Socket({ fd: INWARD_FD }).on("close", () => process.exit());
acceptThrough(inward, (_purpose, connection) =>
  serveOver(connection, (start, streams) => run({ ...start, env: { ...start.env, ...proxy } }, streams)),
);
