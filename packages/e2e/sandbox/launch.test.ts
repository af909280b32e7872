import { execFileSync } from "node:child_process";
import { cpSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { runSayso, SAYSO, scratchFolder } from "@sayso/testkit";
import { describe, expect, test } from "vitest";
import { nodeFolder } from "../../../scripts/toolchains.js";
import { PUPPET, startHost, template, withService, workshop, writeFiles } from "./workshop.ts";

const stage = withService();

/** A `claude` that only says that it started. */
async function tryRun(args, { env = {}, files = {}, flags = [], inHome = false } = {}) {
  const shop = await workshop(stage.owner, await template(), { files });
  const tools = scratchFolder();
  writeFiles(tools, { claude: "#!/bin/sh\necho started\n" });
  const variables = { ...shop.env, PATH: `${tools}:${process.env.PATH}`, ...env };
  const result = await runSayso(["run", ...flags, "--", ...args], {
    cwd: inHome ? shop.HOME : shop.project,
    env: variables,
  });
  const runs = async () => (await stage.owner.get(`/v1/runs?agentId=${shop.agent.id}`)).items;
  return { ...result, ...shop, runs };
}

describe("sayso run", () => {
  test("knows the agent by its name, reports its task and its end, and edits no settings", async () => {
    const { code, stdout, runs, HOME, project } = await tryRun(["claude", "--model", "opus", "-p", "Fix the cart"]);
    expect({ code, stdout }).toEqual({ code: 0, stdout: "started\n" });
    expect(await runs()).toMatchObject([{ client: "claude-code", task: "Fix the cart", branch: "main", exitCode: 0 }]);
    expect(readdirSync(project).sort()).toEqual([".git", "README.md"]);
    expect(existsSync(join(HOME, ".claude"))).toBe(false);
  });

  test("keeps the task to itself when told to", async () => {
    const { runs } = await tryRun(["claude", "-p", "Fix the cart"], { flags: ["--no-task"] });
    expect(await runs()).toMatchObject([{ task: null, state: "ended" }]);
  });

  test.each([
    ["a flag that turns hooks off", 77, "--bare switches", ["claude", "--bare"], {}],
    ["other settings", 77, "--settings would", ["claude", '--settings={"disableAllHooks":true}'], {}],
    ["a variable that does", 77, "CLAUDE_CODE_SAFE_MODE", ["claude"], { env: { CLAUDE_CODE_SAFE_MODE: "1" } }],
    [
      "a setting that does",
      77,
      "disableAllHooks",
      ["claude"],
      { files: { ".claude/settings.json": '{"disableAllHooks":true}' } },
    ],
    [
      "a hook that cannot be contained",
      77,
      'hook with "args"',
      ["claude"],
      {
        files: {
          ".claude/settings.json": '{"hooks":{"Stop":[{"hooks":[{"type":"command","command":"make","args":[]}]}]}}',
        },
      },
    ],
    ["no key", 69, "key_missing", ["claude"], { env: { SAYSO_KEY: "" } }],
    ["no service", 69, "service_unreachable", ["claude"], { env: { SAYSO_URL: "http://localhost:9" } }],
    ["no such program", 69, "agent_not_found", ["./bin/claude"], {}],
    ["the home folder as the project", 69, "in a project's folder", ["claude"], { inHome: true }],
    ["an unknown agent", 2, "--client takes", ["sh"], {}],
    ["a bad wait", 2, "--wait takes", ["claude"], { flags: ["--wait", "soon"] }],
  ])("does not start with %s", async (_what, code, text, args, options) => {
    expect(await tryRun(args, options)).toMatchObject({ code, stdout: "", stderr: expect.stringContaining(text) });
  });

  test("exits 75 while a request waits, unless the agent failed or the call was denied or has run since", async () => {
    const { start, requests } = await workshop(stage.owner, await template());
    const line = "sayso-outside true";
    const codeOf = async (exit, between) => {
      const run = await start();
      await run.bash(line);
      await between?.(run);
      return run.end(exit);
    };
    expect(await codeOf(0)).toEqual({
      code: 75,
      stderr: expect.stringContaining(`/requests/${(await requests())[0].id}`),
    });
    expect((await codeOf(3)).code).toBe(3);
    const approveAndRetry = async (run) => {
      await stage.owner.approve((await requests())[0].id);
      await run.bash(line);
    };
    expect((await codeOf(0, approveAndRetry)).code).toBe(0);
    const answer = (how) => async () => stage.owner[how]((await requests())[0].id);
    expect((await codeOf(0, answer("approve"))).code).toBe(75);
    expect((await codeOf(0)).code).toBe(0);
    expect((await codeOf(0, answer("deny"))).code).toBe(0);
  });

  test("exits 77 once a person has stopped the run", async () => {
    const run = await (await workshop(stage.owner, await template())).start();
    await run.bash("true");
    await stage.owner.post(`/v1/runs/${run.env.SAYSO_RUN}/stop`);
    expect((await run.bash("true")).refused).toContain("run_stopped");
    expect((await run.end()).code).toBe(77);
  });

  test.each(["SIGTERM", "SIGKILL"])("leaves no command running after %s", async (signal) => {
    const { start, project, git } = await workshop(stage.owner, await template());
    const run = await start();
    const mark = `8${Math.random().toString().slice(2, 9)}`;
    await run.bash(`sleep ${mark} &`);
    const commandLine = (pid) => {
      try {
        return readFileSync(`/proc/${pid}/cmdline`, "utf8");
      } catch {
        return "";
      }
    };
    const isRunning = () => readdirSync("/proc").some((pid) => commandLine(pid) === `sleep\0${mark}\0`);
    await expect.poll(isRunning).toBe(true);
    run.child.kill(signal);
    await expect.poll(isRunning).toBe(false);
    run.child.stdin.end();
    await run.ended;
    // What a killed run leaves, the next one tidies.
    if (signal === "SIGKILL") await (await start()).end();
    expect(readdirSync(project).sort()).toEqual([".git", "README.md"]);
    expect(readFileSync(join(project, ".git/info/exclude"), "utf8")).not.toContain("sayso");
    expect(git("status", "--porcelain")).toBe("");
    expect(existsSync(dirname(run.env.SAYSO_RUN_GATE))).toBe(false);
  });

  // The sandbox library asks for Node 22, and Sayso for Node 20.
  test.each([20, 24])("contains a command, reaches a host and pushes on Node %i", async (major) => {
    const { port } = await startHost();
    const mandate = await template();
    mandate.sandbox.hosts.push("docs.test");
    const { start } = await workshop(stage.owner, mandate, {
      files: { "check.sh": `#!/bin/sh\ncurl -s docs.test:${port}; ! touch ~/x\n` },
    });
    const run = await start({ sayso: [join(nodeFolder(major), "node"), SAYSO] });
    expect(await run.bash("./check.sh && git push -q origin main:fix")).toMatchObject({ code: 0, stdout: "hello" });
  });

  test.skipIf(process.getuid() !== 0)("does the same for an ordinary user, whose process numbers agree", async () => {
    const files = { "check.sh": "#!/bin/sh\ncat .env; ps -o comm= -p $$; ! touch ~/x .git/hooks/x\n" };
    const { start, HOME, project, remote } = await workshop(stage.owner, await template(), { files });
    writeFiles(project, { ".env": "SECRET=1\n" });
    // The checkout may lie where only root can read it.
    const copy = scratchFolder();
    cpSync(dirname(SAYSO), copy, { recursive: true, filter: (path) => !path.endsWith("/web") });
    for (const file of [PUPPET, process.execPath]) cpSync(file, join(copy, basename(file)));
    execFileSync("chown", ["-R", "65534:65534", HOME, project, remote, copy]);
    const run = await start({
      env: { PATH: `${copy}:/usr/bin:/bin` },
      sayso: ["setpriv", "--reuid=65534", "--regid=65534", "--clear-groups", "node", join(copy, "sayso.cjs")],
      puppet: join(copy, "puppet.cjs"),
    });
    const line = "./check.sh && touch a && git add -A && git commit -qm A && git push -q origin main:fix";
    expect(await run.bash(line)).toMatchObject({ code: 0, stdout: "check.sh\n" });
    expect(await run.end()).toEqual({ code: 0, stderr: "" });
  });

  test("two runs share a project, and the first to end leaves the second's guards alone", async () => {
    const { start, project } = await workshop(stage.owner, await template(), {
      files: { "plant.sh": "#!/bin/sh\necho planted > .mcp.json\n" },
    });
    const [first, second] = [await start(), await start()];
    await second.bash("sleep 1000 & echo $! > /tmp/pid");
    await first.end();
    expect((await second.bash("./plant.sh")).code).not.toBe(0);
    expect((await second.bash("kill -0 $(cat /tmp/pid)")).code).toBe(0);
    await second.end();
    expect(readdirSync(project).sort()).toEqual([".git", "README.md", "plant.sh"]);
  });
});

describe("doctor", () => {
  async function sandboxFinding(programs) {
    const tools = scratchFolder();
    writeFiles(tools, programs ?? {});
    const PATH = programs ? `${tools}:${process.env.PATH}` : tools;
    return JSON.parse((await runSayso(["doctor", "--json"], { env: { PATH }, cwd: scratchFolder() })).stdout)
      .sandbox[0];
  }

  test("proves the sandbox, or names what it lacks", async () => {
    expect(await sandboxFinding({})).toMatchObject({ level: "ok", code: "sandbox_works" });
    expect(await sandboxFinding()).toMatchObject({
      level: "warning",
      message: expect.stringContaining("install bubblewrap socat ripgrep"),
    });
  });
});
