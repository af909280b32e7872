import { once } from "node:events";
import { chmodSync, cpSync, mkdirSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { dirname, join } from "node:path";
import { Gate, readSettings } from "@sayso/client";
import { startService } from "@sayso/server/testing";
import { runSayso, SAYSO, scratchFolder } from "@sayso/testkit";
import { afterAll, describe, expect, onTestFinished, test } from "vitest";
import { gateEnvironment } from "../../src/gate/address.ts";
import { hostGate } from "../../src/gate/host.ts";
import { reside } from "../../src/gate/resident.ts";
import { bash, MANDATE, userOf, waitingRequest } from "./support.ts";

const service = await startService();
const owner = await service.enrolOwner();
const agent = await owner.createAgent("Coder", MANDATE);
afterAll(() => service.stop());

const NO_WAIT = { env: { SAYSO_HOLD_MAX_S: "0" } };
const gatesFolder = ({ HOME }) => join(HOME, ".local/state/sayso/gates");
const sockets = (user) => readdirSync(gatesFolder(user)).map((name) => join(gatesFolder(user), name));

/** A copy of the programs, as an installation that a test may change. */
function installation() {
  const folder = scratchFolder();
  for (const file of ["sayso.cjs", "commands/gate.cjs", "commands/hook/start.cjs"]) {
    cpSync(join(dirname(SAYSO), file), join(folder, file));
  }
  return { program: join(folder, "sayso.cjs"), gate: join(folder, "commands/gate.cjs") };
}

async function send(socket, request) {
  const connection = connect(socket);
  connection.write(`${JSON.stringify({ v: 1, id: 1, ...request })}\n`);
  const [line] = await once(connection, "data");
  connection.destroy();
  return JSON.parse(line);
}

describe.skipIf(process.platform === "win32")("the resident gate", () => {
  test("twenty hooks at once start one gate, on a private socket, and it ends when its folder is gone", async () => {
    const user = userOf(agent);
    const answers = await Promise.all(Array.from({ length: 20 }, () => user.hook(bash("git status"))));
    expect(answers.map(({ decision }) => decision)).toEqual(Array(20).fill("allow"));
    expect(user.gates()).toHaveLength(1);
    const modes = [gatesFolder(user), ...sockets(user)].map((path) => statSync(path).mode & 0o777);
    expect(modes).toEqual([0o700, 0o600]);
    rmSync(user.HOME, { recursive: true, maxRetries: 5 });
    await expect.poll(user.gates).toEqual([]);
  });

  test("it serves only hooks that have its own service and key", async () => {
    const user = userOf(agent);
    await user.hook(bash("git status"));
    const [socket] = sockets(user);
    const other = await owner.createAgent("Other", { name: "Nothing", default: "deny", rules: [] });
    expect(await user.hook(bash("git status"), { env: other.env })).toMatchObject({ decision: "deny" });
    expect(user.gates()).toHaveLength(2);

    const event = btoa(JSON.stringify(bash("git status")));
    const as = (env) =>
      send(socket, {
        type: "hook",
        event,
        timeout: 600,
        keepPrompts: false,
        cwd: "/",
        env: { HOME: user.HOME, ...env },
      });
    expect(await as(agent.env)).toMatchObject({ code: 0, stdout: expect.stringContaining('"allow"') });
    for (const env of [other.env, { ...agent.env, SAYSO_URL: `${agent.url}/other` }, {}]) {
      expect(await as(env)).toMatchObject({ code: 2 });
    }
    const ask = { type: "ask", call: { server: "files", tool: "read" } };
    expect(await send(socket, ask)).toMatchObject({ type: "error", code: "invalid_input" });
  });

  test("law 1: if it dies the call blocks, and the next hook starts another", async () => {
    const user = userOf(agent);
    const held = user.hook(bash("deploy dying"));
    const { id } = await waitingRequest(owner, "deploy dying");
    process.kill(user.gates()[0], "SIGKILL");
    expect(await held).toMatchObject({ code: 2, decision: "deny", reason: expect.stringContaining("gate_lost") });
    await expect.poll(() => owner.request(id)).toMatchObject({ callerWaiting: false });
    await owner.approve(id);
    expect(await user.hook(bash("deploy dying"))).toMatchObject({ decision: "allow" });
    process.kill(user.gates()[0], "SIGTERM");
    await expect.poll(user.gates).toEqual([]);
    expect(sockets(user)).toEqual([]);
  });

  test("after an upgrade it answers the call that it holds, and ends", async () => {
    const { program, gate } = installation();
    const user = userOf(agent, { program });
    const held = user.hook(bash("deploy upgraded"));
    const { id } = await waitingRequest(owner, "deploy upgraded");
    const [old] = user.gates();
    cpSync(join(dirname(SAYSO), "commands/gate.cjs"), gate, { preserveTimestamps: true });
    expect(await user.hook(bash("git status"))).toMatchObject({ decision: "allow" });
    await expect.poll(() => sockets(user)).toHaveLength(1);
    await owner.approve(id);
    expect(await held).toMatchObject({ decision: "allow" });
    await expect.poll(user.gates).toHaveLength(1);
    expect(user.gates()).not.toContain(old);
  });

  test("`sayso connect` with another key takes effect at the next call", async () => {
    const user = userOf(undefined);
    const other = await owner.createAgent("Connected", { name: "Nothing", default: "deny", rules: [] });
    for (const [{ url, key }, decision] of [
      [agent, "allow"],
      [other, "deny"],
    ]) {
      await runSayso(["connect", url], { env: { HOME: user.HOME }, input: key });
      expect(await user.hook(bash("git status"))).toMatchObject({ code: 0, decision });
    }
    await expect.poll(user.gates).toHaveLength(1);
  });

  test("it ends when it is idle", async () => {
    const [HOME, { signal }] = [scratchFolder(), new AbortController()];
    await reside({ socket: join(HOME, "gate"), env: { ...agent.env, HOME }, isCurrent: () => true, idleMs: 1, signal });
    expect(readdirSync(HOME)).toEqual([]);
  });

  test("it inherits how to reach the service, and none of the hook's other variables", () => {
    const kept = { HOME: "/h", SAYSO_KEY: "k", https_proxy: "p", NODE_EXTRA_CA_CERTS: "c" };
    expect(gateEnvironment({ ...kept, GITHUB_TOKEN: "t", NODE_AUTH_TOKEN: "n", SAYSO_HOLD_MAX_S: "0" })).toEqual(kept);
  });

  test.each([
    ["it is turned off", () => ({ SAYSO_RESIDENT_GATE: "0" })],
    [
      "the socket's path would be too long",
      ({ HOME }) => ({ XDG_STATE_HOME: join(HOME, "x".repeat(100)), CLAUDE_PROJECT_DIR: "/work" }),
    ],
    [
      "the state folder lies in the project",
      ({ HOME }) => ({ XDG_STATE_HOME: join(HOME, "s"), CLAUDE_PROJECT_DIR: HOME }),
    ],
    [
      "others could reach the socket's folder",
      (user) => {
        mkdirSync(gatesFolder(user), { recursive: true });
        chmodSync(gatesFolder(user), 0o777);
      },
    ],
    ["the state folder cannot be written", ({ HOME }) => writeFileSync(join(HOME, ".local"), "")],
    [
      "the gate ends as it starts",
      ({ HOME }) => {
        writeFileSync(join(HOME, "end.cjs"), 'if (process.argv.includes("--resident")) process.exit(1);');
        return { NODE_OPTIONS: `--require ${join(HOME, "end.cjs")}` };
      },
    ],
  ])("the hook asks by itself when %s", async (_why, arrange) => {
    const user = userOf(agent);
    expect(await user.hook(bash("git status"), { env: arrange(user) })).toMatchObject({ code: 0, decision: "allow" });
    expect(user.gates()).toEqual([]);
  });

  test.concurrent.for([
    ["a resident gate", {}],
    ["no gate", { SAYSO_RESIDENT_GATE: "0" }],
  ])(
    "law 3: with %s, the approval that a suspended hook slept through runs once",
    async ([name, env], { onTestFinished }) => {
      const user = userOf(agent);
      const event = bash(`deploy asleep with ${name}`);
      const { child, ended } = user.start(event, { env, args: ["--timeout", "16"] });
      const { id } = await waitingRequest(owner, event.tool_input.command);
      child.kill("SIGSTOP");
      onTestFinished(() => child.kill("SIGKILL"));
      await owner.approve(id);
      // Past the hook's hold and its deadline.
      await new Promise((resolve) => setTimeout(resolve, 13_000));
      child.kill("SIGCONT");
      expect(await ended).toMatchObject({ decision: "deny" });
      const retry = () => user.hook(event, { env: { ...env, ...NO_WAIT.env } });
      expect([(await retry()).decision, (await retry()).decision]).toEqual(["allow", "deny"]);
    },
  );
});

describe("a gate that a launcher hosts", () => {
  async function hosted(supervisor, mandate = { ...MANDATE, language: 2 }) {
    const own = await owner.createAgent(`Hosted ${crypto.randomUUID()}`, mandate);
    const gate = new Gate(readSettings({ ...own.env, HOME: scratchFolder() }));
    const socket = join(scratchFolder(), "gate");
    const amend = (call) => ({ ...call, vouched: { sandbox: true } });
    const listener = await hostGate({
      socket,
      gate,
      holdSeconds: 0,
      supervisor: { amend, rewrite() {}, ...supervisor },
    });
    onTestFinished(() => listener.close().then(() => gate.close()));
    const hook = (event, options) => userOf(undefined).hook(event, { ...options, args: ["--gate", socket] });
    const heldCall = async () => (await owner.request(/req_\w+/.exec((await hook(bash("deploy"))).reason)[0])).call;
    return { hook, heldCall, listener, own };
  }

  test("answers a hook that has no key, with the launcher's rewrite", async () => {
    const { hook } = await hosted({ rewrite: (_permission, { command }) => ({ command: `contain ${command}` }) });
    const { answer } = await hook(bash("git status"));
    expect(answer.hookSpecificOutput).toMatchObject({ updatedInput: { command: "contain git status" } });
  });

  test("states the launcher's facts under language 2, and none of them under language 1", async () => {
    expect((await (await hosted()).heldCall()).context).toMatchObject({ sandbox: true });
    expect(Object.keys((await (await hosted({}, MANDATE)).heldCall()).context)).toEqual(["cwd", "home", "project"]);
  });

  test("law 7: a rewrite that fails blocks, and so does a gate that has gone, whatever key the hook has", async () => {
    const { hook, listener, own } = await hosted({ rewrite: () => Promise.reject(new Error("No sandbox")) });
    expect(await hook(bash("git status"))).toMatchObject({ code: 2, decision: "deny" });
    await listener.close();
    expect(await hook(bash("git status"), { env: own.env })).toMatchObject({
      code: 2,
      reason: expect.stringContaining("gate_lost"),
    });
  });
});
