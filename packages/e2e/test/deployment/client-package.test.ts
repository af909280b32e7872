import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import {
  freePort,
  ServiceProcess,
  scratchEnvironment,
  scratchFolder,
  type TestAgent,
  type TestPerson,
} from "@sayso/testkit";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { connectEcho, ECHO_MANDATE, EVERYTHING, execute, expectMainJob } from "../../src/deployment/main-job.ts";

const TSC = fileURLToPath(new URL("../../../../node_modules/typescript/bin/tsc", import.meta.url));
const folder = scratchFolder();
const env = scratchEnvironment();
let service: ServiceProcess;
let owner: TestPerson;
let agent: TestAgent;

const run = (program: string, ...args: string[]) =>
  execute(program, args, { cwd: folder, env: { ...env, SAYSO_URL: service.url } });
const sayso = (...args: string[]) => run(join(folder, "node_modules/.bin/sayso"), ...args);

beforeAll(async () => {
  service = await ServiceProcess.launch();
  owner = await service.enrolOwner();
  agent = await owner.createAgent("echo", ECHO_MANDATE);
  writeFileSync(join(folder, "package.json"), '{"type": "module"}');
  // With the service as its registry, npm could fetch nothing else.
  await run(
    "npm",
    "install",
    "--no-audit",
    "--registry",
    `${service.url}/v1/`,
    `${service.url}/client/sayso-client.tgz`,
  );
  await sayso("connect", "--key", agent.key);
});
afterAll(() => service.stop());

async function wrapped(entry: object) {
  const file = join(env.HOME as string, ".cursor/mcp.json");
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, JSON.stringify({ mcpServers: { everything: entry } }));
  await sayso("wrap", "--client", "cursor");
  const server = JSON.parse(readFileSync(file, "utf8")).mcpServers.everything;
  return connectEcho({ ...server, env: { ...env, ...server.env } });
}

test("the package that the service offers needs nothing else, and sends host commands to the host", async () => {
  expect(readdirSync(join(folder, "node_modules")).filter((name) => !name.startsWith("."))).toEqual(["sayso"]);
  expect(readFileSync(join(folder, "node_modules/sayso/dist/THIRD-PARTY-NOTICES.txt"), "utf8")).toMatch(
    /^zod .+\(MIT\)/m,
  );
  await expect(sayso("serve")).rejects.toMatchObject({ code: 1, stderr: expect.stringContaining("(client_only)") });
});

test("a local server that it wraps does the main job, with only the saved key", async () => {
  await expectMainJob(await wrapped({ command: process.execPath, args: [EVERYTHING] }), owner);
  expect((await sayso("doctor", "--client", "cursor")).stdout).toContain("1 of 1 server covered");
});

test("so does a remote one, which gets its headers", async () => {
  const [port, token] = [await freePort(), "a-token-for-the-listener"];
  const args = ["--listen", String(port), "--", process.execPath, EVERYTHING];
  const anything = await owner.createAgent("listener", {
    name: "All",
    rules: [{ id: "all", effect: "allow", tool: "*" }],
  });
  const remote = spawn(join(folder, "node_modules/.bin/sayso-mcp"), args, {
    env: { ...env, ...anything.env, SAYSO_LISTEN_TOKEN: token },
  });
  onTestFinished(() => void remote.kill());
  await once(remote.stderr, "data");
  await expectMainJob(
    await wrapped({ url: `http://127.0.0.1:${port}/mcp`, headers: { Authorization: `Bearer ${token}` } }),
    owner,
  );
});

test("its library type-checks and runs in a project that has nothing else", async () => {
  writeFileSync(
    join(folder, "agent.ts"),
    `import { createSayso, NotExecutedError } from "sayso/client";
     const sayso = createSayso();
     const echo = sayso.guard("echo", ({ message }: { message: string }) => message.length);
     const length: number = await echo({ message: "routine" });
     // @ts-expect-error The result keeps its type.
     const text: string = await echo({ message: "routine" });
     console.log(length, await echo({ message: "forbidden" }).catch((error) => error instanceof NotExecutedError && error.code));
     await sayso.close();`,
  );
  await run(process.execPath, TSC, "--strict", "--module", "nodenext", "--target", "es2022", "agent.ts");
  expect((await run(process.execPath, "agent.js")).stdout).toBe("7 denied_by_mandate\n");
});
