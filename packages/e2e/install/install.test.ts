import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { ServiceProcess, scratchFolder } from "@sayso/testkit";
import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { execute } from "../src/deployment/main-job.ts";
import { documented, expectWorking, type Machine, machineWith, ROOT, serve } from "./machine.ts";

const SERVICE_LINE = documented("docs/deployment.md", /^npm install .*sayso-[\d.]+\.tgz/m);
const GIT_LINE = documented("docs/deployment.md", /^npm install .*git\+REPOSITORY_URL/m);
const CLIENT_LINE = /^npm install .*\/client\/sayso-client\.tgz/m;
const LIBRARY_LINES = documented("docs/library.md", /^curl .*\nnpm install .*/m);

const AGENT = `import { createAgent } from "langchain";
import { createSayso } from "sayso/client";
import { saysoMiddleware } from "sayso/langchain";
const sayso = createSayso();
export const agent = () => createAgent({ model: "provider:model", tools: [], middleware: [saysoMiddleware(sayso)] });
console.log(saysoMiddleware(sayso).name.length > 0, await sayso.guard("echo", (_: { message: string }) => "ran")({ message: "routine" }));
await sayso.close();`;

const packed = scratchFolder();
beforeAll(() => execute("npm", ["pack", "--pack-destination", packed], { cwd: ROOT }), 600_000);

function newProject() {
  const cwd = scratchFolder();
  writeFileSync(join(cwd, "package.json"), '{"type": "module"}');
  return cwd;
}

async function expectService(machine: Machine, sayso = "sayso") {
  const cwd = scratchFolder();
  const env = await expectWorking(await serve(cwd, [sayso, "serve"], machine.scratchEnv()), machine, `${sayso}-mcp`);
  await execute(sayso, ["backup", "copy"], { cwd, env });
  await execute(sayso, ["restore", "copy", "--dry-run"], { cwd, env });
}

/** Gives a function that points a documented line at a running service. */
async function runningService() {
  const service = await ServiceProcess.launch();
  onTestFinished(() => service.stop());
  const here = (lines: string) => lines.replace(/https:\/\/sayso\.example\.com|http:\/\/localhost:8787/, service.url);
  return { here, served: { url: service.url, output: service.stdout } };
}

describe.each([10, 11, 12])("with npm %i on Node 24", (npm) => {
  test("the packed service installs without compiling, and does the main job", async () => {
    const machine = machineWith(24, npm);
    expect((await machine.sh(packed, "npm --version")).stdout).toMatch(new RegExp(`^${npm}\\.`));
    await machine.sh(packed, SERVICE_LINE);
    await expectService(machine);
    const installed = join(machine.env.npm_config_prefix, "lib/node_modules/sayso");
    expect(readdirSync(join(installed, "node_modules"))).not.toContain("langchain");
    expect(readFileSync(join(installed, "dist/THIRD-PARTY-NOTICES.txt"), "utf8")).toMatch(/^fastify .+^react /ms);
  });

  test.each(["README.md", "docs/deployment.md"])("the client installs as %s says", async (page) => {
    const [machine, { here, served }] = [machineWith(24, npm), await runningService()];
    await machine.sh(scratchFolder(), here(documented(page, CLIENT_LINE)));
    await expectWorking(served, machine);
  });

  test("the library installs, leaves later installs working, type-checks and runs", async () => {
    const [machine, { here, served }, cwd] = [machineWith(24, npm), await runningService(), newProject()];
    await machine.sh(cwd, here(LIBRARY_LINES));
    await machine.sh(cwd, "npm install langchain@1 @langchain/core@1 @langchain/langgraph@1");
    const env = await expectWorking(served, machine, join(cwd, "node_modules/.bin/sayso-mcp"));
    writeFileSync(join(cwd, "agent.ts"), AGENT);
    const flags = ["--strict", "--skipLibCheck", "--module", "nodenext", "--target", "es2022"];
    await execute(process.execPath, [join(ROOT, "node_modules/typescript/bin/tsc"), ...flags, "agent.ts"], { cwd });
    expect((await execute("node", ["agent.js"], { cwd, env })).stdout).toBe("true ran\n");
  });

  test("the newest commit installs from a git URL", async () => {
    const [machine, cwd] = [machineWith(24, npm), newProject()];
    await machine.sh(cwd, GIT_LINE.replace("REPOSITORY_URL", pathToFileURL(ROOT).href));
    await expectService(machine, join(cwd, "node_modules/.bin/sayso"));
  });

  test("npm start works on a fresh clone, and a second start neither installs nor builds", async () => {
    const [machine, clone] = [machineWith(24, npm), scratchFolder()];
    await execute("git", ["clone", ROOT, clone]);
    const first = await serve(clone, ["npm", "start"], machine.env);
    await expectWorking(first, machine, join(clone, "dist/sayso-mcp.cjs"));
    await first.stop();
    expect(first.output).toMatch(/Installing\..*Building\./s);
    expect((await serve(clone, ["npm", "start"], machine.env)).output).not.toMatch(/Installing|Building|enrol/);
    expect((await execute("git", ["status", "--short"], { cwd: clone })).stdout).toBe("");
  });
});

test("on Node 20, a service without SQLite's binary names the cure, and the cure works", async () => {
  const machine = machineWith(20, 10);
  await machine.sh(packed, SERVICE_LINE);
  const refusal = await serve(scratchFolder(), ["sayso", "serve"], machine.scratchEnv()).catch((error) => error);
  expect(refusal.message).toContain("sqlite_missing");
  await machine.sh(scratchFolder(), /^ *npm run .*/m.exec(refusal.message)?.[0] as string);
  await expectService(machine);
});

test("the Dockerfile's build steps work on just the files that Docker is given", async () => {
  const dockerfile = readFileSync(join(ROOT, "Dockerfile"), "utf8");
  const machine = machineWith(Number(/^FROM node:(\d+)/m.exec(dockerfile)?.[1]), 11);
  const source = scratchFolder();
  for (const [, name = ""] of readFileSync(join(ROOT, ".dockerignore"), "utf8").matchAll(/^!(.+)$/gm)) {
    const filter = (path: string) => !/\/(node_modules|test)$/.test(path);
    cpSync(join(ROOT, name), join(source, name), { recursive: true, filter });
  }
  const steps = [...dockerfile.matchAll(/^RUN (npm .+)$/gm)].map(([, step]) => step).join("\n");
  await machine.sh(source, steps.replace("/opt/sayso", machine.env.npm_config_prefix));
  await expectService(machine);
});
