import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { freePort, scratchEnvironment, scratchFolder, TestPerson } from "@sayso/testkit";
import { expect, onTestFinished } from "vitest";
import { nodeFolder, programsOf } from "../../../scripts/toolchains.js";
import { connectEcho, ECHO_MANDATE, EVERYTHING, execute, expectMainJob } from "../src/deployment/main-job.ts";

export const ROOT = fileURLToPath(new URL("../../..", import.meta.url));

// npm needs this user's registry settings, but nothing that ties it to this repository or to the npm that runs us.
const USER_ENV = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(npm_|SAYSO_|NODE_ENV)/.test(name)),
);

/** The first of a file's lines that match, as it is written there. */
export function documented(file: string, line: RegExp): string {
  const found = readFileSync(join(ROOT, file), "utf8").match(line)?.[0];
  if (!found) throw new Error(`${file} has no line like ${line}.`);
  return found;
}

/** A machine with this Node and npm, and a folder of its own for global packages. */
export function machineWith(node: number, npm: number) {
  const prefix = scratchFolder();
  const PATH = [join(prefix, "bin"), programsOf("npm", npm), nodeFolder(node), process.env.PATH].join(delimiter);
  const env = { ...USER_ENV, PATH, npm_config_prefix: prefix, npm_config_audit: "false" };
  return {
    env,
    /** For Sayso's own programs, which must not meet this user's files. */
    scratchEnv: (more: Record<string, string> = {}) => scratchEnvironment({ PATH, ...more }),
    sh: (cwd: string, lines: string) => execute("sh", ["-ec", lines], { cwd, env, maxBuffer: 2 ** 26 }),
  };
}

export type Machine = ReturnType<typeof machineWith>;

export async function serve(cwd: string, [program = "", ...args]: string[], env: NodeJS.ProcessEnv) {
  const port = await freePort();
  const child = spawn(program, args, { cwd, env: { ...env, SAYSO_PORT: String(port) }, detached: true });
  const closed = once(child, "close");
  let output = "";
  const stop = async () => {
    // The whole group, since npm does not pass a signal on.
    if (child.exitCode === null && child.signalCode === null) process.kill(-(child.pid as number));
    await closed;
  };
  onTestFinished(stop);
  await new Promise<void>((resolve, reject) => {
    for (const stream of [child.stdout, child.stderr]) {
      stream.on("data", (chunk) => {
        output += chunk;
        if (output.includes("Sayso is running")) resolve();
      });
    }
    closed.then(() => reject(new Error(output)));
  });
  return { url: `http://localhost:${port}`, output, stop };
}

export async function expectWorking(
  { url, output }: { url: string; output: string },
  machine: Machine,
  proxy = "sayso-mcp",
) {
  const page = await (await fetch(url)).text();
  for (const path of [/src="(\/assets\/[^"]+)"/.exec(page)?.[1], "/sw.js", "/client/sayso-client.tgz"]) {
    expect((await fetch(url + path)).status, path).toBe(200);
  }
  const owner = await new TestPerson(url).enrol(/\S+\/enrol#\S+/.exec(output)?.[0] as string);
  const env = machine.scratchEnv((await owner.createAgent("echo", ECHO_MANDATE)).env);
  await expectMainJob(await connectEcho({ command: proxy, args: ["--", process.execPath, EVERYTHING], env }), owner);
  return env;
}
