import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { freePort, scratchEnvironment, scratchFolder, TestPerson } from "@sayso/testkit";
import { expect, onTestFinished, test } from "vitest";
import { connectEcho, ECHO_MANDATE, EVERYTHING, execute, expectMainJob } from "../src/deployment/main-job.ts";

const ROOT = fileURLToPath(new URL("../../..", import.meta.url));

// npm needs this user's registry settings, but nothing that ties it to this repository.
const USER_ENV = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^(npm_(package|lifecycle|config_local_prefix)|SAYSO_|NODE_ENV)/.test(name),
  ),
);

const npm = (cwd: string, ...args: string[]) => execute("npm", args, { cwd, env: USER_ENV, maxBuffer: 2 ** 26 });

async function serve(cwd: string, [program = "", ...args]: string[], env: NodeJS.ProcessEnv) {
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

async function expectWorking({ url, output }: { url: string; output: string }, proxy: string) {
  const page = await (await fetch(url)).text();
  for (const path of [/src="(\/assets\/[^"]+)"/.exec(page)?.[1], "/sw.js", "/client/sayso-client.tgz"]) {
    expect((await fetch(url + path)).status, path).toBe(200);
  }
  const owner = await new TestPerson(url).enrol(/\S+\/enrol#\S+/.exec(output)?.[0] as string);
  const env = scratchEnvironment((await owner.createAgent("echo", ECHO_MANDATE)).env);
  await expectMainJob(await connectEcho({ command: proxy, args: ["--", process.execPath, EVERYTHING], env }), owner);
  return env;
}

async function expectInstallable(source: string) {
  const cwd = scratchFolder();
  writeFileSync(join(cwd, "package.json"), '{"type": "module"}');
  await npm(cwd, "install", "--no-audit", source);
  const sayso = join(cwd, "node_modules/.bin/sayso");
  const env = await expectWorking(await serve(cwd, [sayso, "serve"], scratchEnvironment()), `${sayso}-mcp`);
  await execute(sayso, ["backup", "copy"], { cwd, env });
  await execute(sayso, ["restore", "copy", "--dry-run"], { cwd, env });
  expect(readdirSync(join(cwd, "node_modules"))).not.toContain("langchain");
  expect(readFileSync(join(cwd, "node_modules/sayso/dist/THIRD-PARTY-NOTICES.txt"), "utf8")).toMatch(
    /^fastify .+^react /ms,
  );
  return { cwd, env };
}

const AGENT = `import { createAgent } from "langchain";
import { createSayso } from "sayso/client";
import { saysoMiddleware } from "sayso/langchain";
const sayso = createSayso();
export const agent = () => createAgent({ model: "provider:model", tools: [], middleware: [saysoMiddleware(sayso)] });
console.log(saysoMiddleware(sayso).name.length > 0, await sayso.guard("echo", (_: { message: string }) => "ran")({ message: "routine" }));
await sayso.close();`;

test("the packed file installs with plain npm and does the main job, and its library type-checks", async () => {
  const folder = scratchFolder();
  await npm(ROOT, "pack", "--pack-destination", folder);
  const { cwd, env } = await expectInstallable(join(folder, readdirSync(folder)[0] as string));
  await npm(cwd, "install", "--no-audit", "langchain@1", "@langchain/core@1", "@langchain/langgraph@1");
  writeFileSync(join(cwd, "agent.ts"), AGENT);
  const flags = ["--strict", "--skipLibCheck", "--module", "nodenext", "--target", "es2022"];
  await execute(process.execPath, [join(ROOT, "node_modules/typescript/bin/tsc"), ...flags, "agent.ts"], { cwd });
  expect((await execute(process.execPath, ["agent.js"], { cwd, env })).stdout).toBe("true ran\n");
});

test("the newest commit installs from a git URL and does the main job", async () => {
  await expectInstallable(`git+${pathToFileURL(ROOT)}`);
});

test("npm start works on a fresh clone, and a second start neither installs nor builds", async () => {
  const clone = scratchFolder();
  await execute("git", ["clone", ROOT, clone]);
  const first = await serve(clone, ["npm", "start"], USER_ENV);
  await expectWorking(first, join(clone, "dist/sayso-mcp.cjs"));
  await first.stop();
  expect(first.output).toMatch(/Installing\..*Building\./s);
  expect((await serve(clone, ["npm", "start"], USER_ENV)).output).not.toMatch(/Installing|Building|enrol/);
  expect((await execute("git", ["status", "--short"], { cwd: clone })).stdout).toBe("");
});
