// The same mandate, and the same failures, in each real client.

import { once } from "node:events";
import { cpSync, existsSync, mkdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { freePort, SAYSO, SAYSO_MCP, scratchFolder, startProgram } from "@sayso/testkit";
import { describe, expect, test } from "vitest";
import { thisMachine } from "../../../apps/cli/src/clients/machine.ts";
import { HISTORIES } from "../../../apps/cli/src/learn/histories/all.ts";
import { compileMandate, evaluate } from "../../mandate/src/index.ts";
import { install, isGated, MANDATE, owner, setUp } from "./gated-machine.ts";
import { OTHER_CLIENTS, put } from "./other-clients.ts";

const NOTES_SERVER = fileURLToPath(new URL("notes-server.cjs", import.meta.url));

describe.each(Object.keys(OTHER_CLIENTS))("%s", (id) => {
  test("allows, denies, holds, edits and patches by one mandate, and judges each call once", async () => {
    const notes = join(scratchFolder(), "notes");
    const server = [process.execPath, NOTES_SERVER, notes];
    const machine = await setUp(id, {
      direct: server,
      proxied: [process.execPath, SAYSO_MCP, "--name", "proxied", "--", ...server],
    });
    const { agent, cwd, shell, write, mcp, held, logged } = machine;
    await machine.sayso(["connect", agent.env.SAYSO_URL]);
    await install(machine, id);
    expect(await machine.gaps()).toEqual([]);
    mkdirSync(join(cwd, "sub"));

    const running = machine.play([
      ...[shell("touch allowed"), shell("touch denied"), write(join(cwd, "written")), write(join(cwd, "keys", "one"))],
      ...[shell("touch approved", join(cwd, "sub")), shell("touch asked"), shell("touch refused")],
      // A client may kill the proxy as it exits, so the last call is one with no outcome.
      ...[mcp("direct"), mcp("proxied"), shell("touch denied")],
    ]);
    const first = await held("touch approved");
    const folder = id === "copilot" ? cwd : join(cwd, "sub");
    expect(first.call.context).toMatchObject({ client: id, project: cwd, cwd: folder });
    await owner.approve(first.id);
    const requestIds = [(await held("touch asked")).id];
    await owner.sign({ type: "approval", requestIds, editedArguments: { command: "touch edited" } });
    await owner.deny((await held("touch refused")).id, "Not today");
    const { code, output, told } = await running;

    expect(code, output).toBe(0);
    expect(existsSync(join(folder, "approved"))).toBe(true);
    expect(machine.made().filter((name) => name !== "approved")).toEqual(["allowed", "edited", "sub", "written"]);
    expect(told.map((text) => text.includes("Action NOT executed"))).toEqual(
      [0, 1, 0, 1, 0, 0, 1, 0, 0, 1].map(Boolean),
    );
    expect(told[5]).toContain("touch edited");
    expect(told[6]).toContain("Not today");
    expect(readFileSync(notes, "utf8")).toBe("note\nnote\n");
    expect((await logged("decision")).filter(({ verdict }) => verdict === "allow")).toHaveLength(6);
    expect(await logged("outcome")).toHaveLength(6);
  });

  test("law 1: runs nothing while the service is dead, and works as before once the hook is removed", async () => {
    const machine = await setUp(id);
    await install(machine, id);
    const env = { SAYSO_URL: `http://127.0.0.1:${await freePort()}`, SAYSO_HOLD_MAX_S: "0" };
    expect((await machine.play([machine.shell("touch allowed")], { env })).told[0]).toContain("service_unreachable");
    expect(machine.made()).toEqual([]);
    await machine.sayso(["hook", "uninstall", "--client", id]);
    expect(await machine.gaps()).toEqual(["hook_missing"]);
    expect(await isGated(machine)).toBe(false);
  });

  test("gates a subagent's calls too", async () => {
    const machine = await setUp(id);
    await install(machine, id);
    const subagentCalls = [machine.shell("touch denied"), machine.shell("touch allowed")];
    const { told } = await machine.play(machine.delegate, { subagentCalls, env: { SAYSO_HOLD_MAX_S: "0" } });
    expect(machine.made(), told.join()).toEqual(["allowed"]);
  });

  test("keeps a history that `sayso learn` reads, without what was refused or done elsewhere", async () => {
    const machine = await setUp(id, { direct: [process.execPath, NOTES_SERVER, join(scratchFolder(), "notes")] });
    const { shell, write, mcp, cwd, HOME, env } = machine;
    await install(machine, id);
    const allowed = shell("touch allowed");
    await machine.play([allowed, shell("touch denied"), write(join(cwd, "written")), mcp("direct"), allowed]);
    const history = HISTORIES.find(({ title }) => title.toLowerCase().startsWith(id));
    async function callsIn(project) {
      const calls = [];
      for await (const { call } of history.calls({ ...thisMachine(), home: HOME, cwd: project, env })) calls.push(call);
      return calls;
    }
    const calls = await callsIn(cwd);
    const compiled = compileMandate(MANDATE);
    expect(calls.map((call) => evaluate(compiled, call, { now: 0 }).rules.join())).toEqual([
      "touch",
      "edit",
      "notes",
      "touch",
    ]);
    expect(await callsIn(scratchFolder())).toEqual([]);
    put(join(HOME, "base.json"), { language: 2, name: "Nothing", rules: [] });
    expect((await machine.sayso(["learn", "--base", join(HOME, "base.json")])).stderr).toContain(history.title);
  });

  test("law 1: runs nothing if the hook crashes, is killed, is missing or outlasts its timeout", async () => {
    const machine = await setUp(id);
    const program = join(scratchFolder(), "dist", "sayso.cjs");
    cpSync(SAYSO, program);
    symlinkSync(join(dirname(SAYSO), "commands"), join(dirname(program), "commands"));
    await once(startProgram(program, ["hook", "install", "--client", id, "--timeout", "10"], machine), "close");
    const afterMaking = (source, name) => () => {
      if (source === undefined) rmSync(program);
      else put(program, source);
      return machine.shell(`touch ${name}`);
    };
    const { told } = await machine.play([
      afterMaking("throw new Error()", "crash"),
      afterMaking("process.exit(1)", "silent"),
      afterMaking("process.kill(process.pid, 'SIGKILL')", "killed"),
      afterMaking(undefined, "missing"),
      afterMaking("setTimeout(() => process.exit(1), 13_000)", "stuck"),
      // This one shows that the client would have run the others.
      afterMaking("", "control"),
    ]);
    expect(told).toHaveLength(6);
    expect(machine.made()).toEqual(["control"]);
  });
});
