// Holds the sandbox library and its network proxy. It is a process of its own, since the library has one state for
// each process, acts on Ctrl-C, and puts placeholders in the working folder. It has no key, and ends with the launcher.
import { spawn } from "node:child_process";
import { closeSync } from "node:fs";
import { SandboxManager, type SandboxRuntimeConfig } from "@anthropic-ai/sandbox-runtime";
import type { Environment } from "@sayso/client";
import { shellLine } from "../../shared/words.ts";
import { INWARD_FD, OUTWARD_FD } from "./tunnel.ts";

export type ConnectAnswer = true | { allow: false; reason: string };

export interface Orders {
  config: SandboxRuntimeConfig;
  keeper: string[];
  env: Environment;
  /** A file of arguments for bubblewrap, from base-mounts.ts. */
  mounts: string;
}

export type ToWarden = { orders: Orders } | { id: number; answer: ConnectAnswer };
export type FromWarden = { id: number; host: string; port: number };

const waiting = new Map<number, (answer: ConnectAnswer) => void>();
let asked = 0;

function askLauncher({ host, port = 0 }: { host: string; port?: number }): Promise<ConnectAnswer> {
  return new Promise((resolve) => {
    waiting.set(++asked, resolve);
    process.send?.({ id: asked, host, port } satisfies FromWarden);
  });
}

const ROOT_MOUNT = " --ro-bind / / ";

function withBaseMounts(line: string, mounts: string): string {
  // A line that would be too long has its mounts in a file instead.
  if (!line.includes(ROOT_MOUNT)) throw new Error("The mandate hides too many files.");
  return `${line.replace(ROOT_MOUNT, `${ROOT_MOUNT}--args 8 `)} 8<${shellLine([mounts])}`;
}

async function start({ config, keeper, env, mounts }: Orders): Promise<void> {
  await SandboxManager.initialize(config, askLauncher);
  const line = withBaseMounts(await SandboxManager.wrapWithSandbox(`exec ${shellLine(keeper)}`), mounts);
  const sandbox = spawn("/bin/sh", ["-c", `exec ${line}`], {
    env,
    stdio: ["ignore", "inherit", "inherit", INWARD_FD, OUTWARD_FD],
  });
  for (const fd of [INWARD_FD, OUTWARD_FD]) closeSync(fd);
  sandbox.on("exit", () => process.exit());
}

process.on("disconnect", () => process.exit());
process.on("message", (message: ToWarden) => {
  if ("answer" in message) {
    waiting.get(message.id)?.(message.answer);
    waiting.delete(message.id);
  } else {
    start(message.orders).catch((error: Error) => {
      console.error(error.message);
      process.exit(1);
    });
  }
});
