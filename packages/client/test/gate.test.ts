import { mkdirSync, readdirSync, symlinkSync, unlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ExactNumber, randomId } from "@sayso/protocol";
import { startService } from "@sayso/server/testing";
import { scratchFolder } from "@sayso/testkit";
import { Middlebox } from "@sayso/testkit/middlebox";
import { afterAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { call, gateFor, held, MANDATE, NO_WAIT, newAgent, PATIENT } from "./support/gates.ts";

const service = await startService();
const owner = await service.enrolOwner();
afterAll(() => service.stop());

async function watched() {
  const box = await Middlebox.before(service.url);
  onTestFinished(() => box.close());
  return box;
}

describe.each(["poll", "stream"])("by %s", (transport) => {
  async function setUp() {
    const agent = await newAgent(owner);
    const box = await watched();
    box.passesWebSockets = true;
    const gate = gateFor(agent, { transport, url: box.url });
    await gate.prepare();
    if (transport === "stream") await expect.poll(() => box.seen).toContain("UPGRADE /v1/stream");
    await gate.status();
    return { agent, gate, box };
  }

  test("allows and denies as the mandate says", async () => {
    const { gate, box } = await setUp();
    const args = { id: new ExactNumber("9007199254740993") };
    expect(await gate.ask(call("read", args), PATIENT)).toMatchObject({ run: true, by: "mandate", arguments: args });
    expect(await gate.ask(call("erase"), PATIENT)).toMatchObject({
      code: "denied_by_mandate",
      message: expect.stringMatching(/^Action NOT executed: .*erase/),
    });
    expect(box.seen.includes("POST /v1/decisions")).toBe(transport === "poll");
  });

  test("runs a call that is approved during its hold, and reports its outcome", async () => {
    const { gate } = await setUp();
    const { id, ruling } = await held(gate, call("pay"));
    await owner.approve(id);
    expect(await ruling).toMatchObject({ run: true, by: "approval", edited: false });
    gate.report((await ruling).nonce, "ok");
    await expect.poll(() => owner.request(id)).toMatchObject({ state: "used", outcome: "ok" });
  });

  test("a caller that cancels never claims", async () => {
    const { gate } = await setUp();
    const leaving = new AbortController();
    const { id, ruling } = await held(gate, call("pay"), { signal: leaving.signal });
    await expect.poll(() => owner.request(id)).toMatchObject({ callerWaiting: true });
    leaving.abort();
    expect(await ruling).toMatchObject({ code: "cancelled" });
    await expect.poll(() => owner.request(id)).toMatchObject({ callerWaiting: false });
    await owner.approve(id);
    expect(await owner.request(id)).toMatchObject({ state: "approved" });
    expect(await gate.ask(call("pay"), PATIENT)).toMatchObject({ run: true });
  });

  test("a new mandate releases a held call, and governs the next", async () => {
    const { gate, agent } = await setUp();
    const { ruling } = await held(gate, call("pay"));
    await owner.signMandate(agent.id, { name: "Pay", rules: [{ id: "pay", effect: "allow", tool: "pay" }] });
    expect(await ruling).toMatchObject({ run: true, by: "mandate" });
    await owner.signMandate(agent.id, { name: "Nothing", default: "deny", rules: [] });
    expect(await gate.ask(call("pay"), PATIENT)).toMatchObject({ code: "denied_by_mandate" });
  });

  test("law 6: a hold ends by its deadline in an ordinary refusal, and blocks no other call", async () => {
    const { gate } = await setUp();
    const long = await held(gate, call("pay", { amount: 1 }));
    expect(await gate.ask(call("read"), PATIENT)).toMatchObject({ run: true });
    const { code, message, request } = await gate.ask(call("pay", { amount: 2 }), { holdSeconds: 0.3 });
    expect(code).toBe("pending");
    expect(message).toMatch(/^Action NOT executed: waiting for the owner's approval\.\n/);
    expect(message).toContain(`${service.url}/requests/${request.id}`);
    await owner.deny(long.id, "Not today");
    expect(await long.ruling).toMatchObject({ code: "denied_by_owner", message: expect.stringContaining("Not today") });
  });

  test("law 3: a hold outlasts sockets cut by a reverse proxy, and runs once", async () => {
    const { gate, box } = await setUp();
    const { id, ruling } = await held(gate, call("pay"));
    for (let cuts = 0; cuts < 3; cuts++) {
      await expect.poll(() => owner.request(id)).toMatchObject({ callerWaiting: true });
      box.cut();
    }
    await owner.approve(id);
    box.cut();
    expect(await ruling).toMatchObject({ run: true });
    expect(await gate.ask(call("pay"), NO_WAIT)).toMatchObject({ code: "pending" });
  });
});

test("polls where a gateway refuses WebSockets", async () => {
  const gate = gateFor(await newAgent(owner), { transport: "stream", url: (await watched()).url });
  const { id, ruling } = await held(gate, call("pay"));
  await owner.approve(id);
  expect(await ruling).toMatchObject({ run: true });
});

test("an agent without a mandate has its call held, and run once approved", async () => {
  const { id, ruling } = await held(gateFor(await newAgent(owner, null)), call("read"));
  await owner.approve(id);
  expect(await ruling).toMatchObject({ run: true });
});

test("gives the approver's edit, or the approver's text", async () => {
  const gate = gateFor(await newAgent(owner));
  const edited = await held(gate, call("pay", { amount: 90 }));
  await owner.sign({ type: "approval", requestIds: [edited.id], editedArguments: { amount: 9 } });
  expect(await edited.ruling).toMatchObject({ run: true, edited: true, arguments: { amount: 9 } });
  const answered = await held(gate, call("pay"));
  await owner.post(`/v1/requests/${answered.id}/respond`, { text: "Paid by hand.\nRef 7" });
  expect(await answered.ruling).toMatchObject({ code: "answered_by_owner", response: "Paid by hand.\nRef 7" });
});

test("accepts a quorum of two people, also under a revoked mandate", async () => {
  const agent = await newAgent(owner);
  const second = await owner.invite("Second", { role: "approver", agentIds: [agent.id] });
  await owner.post(`/v1/agents/${agent.id}/mandate/revoke`);
  const { id, ruling } = await held(gateFor(agent), call("launch"));
  await owner.approve(id);
  await second.approve(id);
  expect(await ruling).toMatchObject({ run: true });
});

test("sends many outcomes in one report", async () => {
  const box = await watched();
  const gate = gateFor(await newAgent(owner), { url: box.url });
  const rulings = await Promise.all(Array.from({ length: 20 }, (_, n) => gate.ask(call("read", { n }), PATIENT)));
  const before = service.service.log.head.size;
  for (const { nonce } of rulings) gate.report(nonce, "ok");
  await gate.close();
  expect(box.seen.filter((line) => line.endsWith("outcomes"))).toHaveLength(1);
  expect(service.service.log.head.size).toBe(before + 20);
});

describe("the state folder", () => {
  test("saves a later process every request but the decision", async () => {
    const [agent, box, stateFolder] = [await newAgent(owner), await watched(), scratchFolder()];
    await gateFor(agent, { url: box.url, stateFolder }).ask(call("read"), PATIENT);
    box.seen.length = 0;
    expect(await gateFor(agent, { url: box.url, stateFolder }).ask(call("read"), PATIENT)).toMatchObject({ run: true });
    expect(box.seen).toEqual(["POST /v1/decisions"]);
  });

  test("is shared by gates that race across a change of mandate, and stays small", async () => {
    const [agent, stateFolder] = [await newAgent(owner), scratchFolder()];
    const work = async () => {
      const gate = gateFor(agent, { stateFolder });
      for (let n = 0; n < 8; n++) expect(await gate.ask(call("read"), PATIENT)).toMatchObject({ run: true });
      await gate.close();
    };
    await Promise.all([...Array.from({ length: 8 }, work), owner.signMandate(agent.id, { ...MANDATE, name: "Next" })]);
    await work();
    const names = readdirSync(join(stateFolder, "v1", agent.key.split(".")[2], agent.id));
    expect(names.map((name) => name.split(".")[0]).sort()).toEqual(["checkpoint", "mandate", "verified"]);
  });

  test("heals when its files are damaged", async () => {
    const [agent, stateFolder] = [await newAgent(owner), scratchFolder()];
    await gateFor(agent, { stateFolder }).ask(call("read"), PATIENT);
    for (const entry of readdirSync(stateFolder, { recursive: true, withFileTypes: true })) {
      if (entry.isFile()) writeFileSync(join(entry.parentPath, entry.name), '{"v":1');
    }
    expect(await gateFor(agent, { stateFolder }).ask(call("read"), PATIENT)).toMatchObject({ run: true });
  });

  test("may be unwritable, which is said once", async () => {
    const stateFolder = join(scratchFolder(), "a-file");
    writeFileSync(stateFolder, "");
    const warn = vi.spyOn(process, "emitWarning").mockImplementation(() => {});
    onTestFinished(() => warn.mockRestore());
    const gate = gateFor(await newAgent(owner), { stateFolder });
    for (const _ of [1, 2]) expect(await gate.ask(call("read"), PATIENT)).toMatchObject({ run: true });
    expect(warn.mock.calls).toEqual([[expect.stringContaining("XDG_STATE_HOME")]]);
  });
});

describe("context", () => {
  async function setUp() {
    const [project, outside] = [scratchFolder(), scratchFolder()];
    mkdirSync(join(outside, "secret"));
    symlinkSync(outside, join(project, "out"));
    const agent = await newAgent(owner, {
      name: "Files",
      rules: [
        { id: "write", effect: "allow", tool: "write", when: [{ arg: "path", within: ["$project"] }] },
        { id: "cat", effect: "allow", tool: "Bash", when: [{ arg: "command", shell: ["cat *"] }] },
        { id: "secret", effect: "deny", tool: "*", when: [{ arg: "$paths", glob: ["**/secret/**"] }] },
      ],
    });
    const write = (path) => ({ ...call("write", { path: join(project, path) }), surroundings: { project } });
    return { gate: gateFor(agent), project, outside, write };
  }

  test("a new file under a link is judged where it would really be", async () => {
    const { gate, write, outside, project } = await setUp();
    expect(await gate.ask(write("new/file"), PATIENT)).toMatchObject({ run: true });
    expect(await gate.ask(write("out/secret/key"), PATIENT)).toMatchObject({ code: "denied_by_mandate" });
    const { id, ruling } = await held(gate, write("out/new"));
    expect((await owner.request(id)).call.context.links).toMatchObject({ [`${project}/out/new`]: `${outside}/new` });
    await owner.approve(id);
    expect(await ruling).toMatchObject({ run: true });
  });

  test("a shell glob is judged by what it matches", async () => {
    const { gate, project, outside } = await setUp();
    const cat = {
      server: "builtin",
      tool: "Bash",
      arguments: { command: "cat *.txt" },
      context: { cwd: project, project },
    };
    writeFileSync(join(project, "a.txt"), "");
    expect(await gate.ask(cat, PATIENT)).toMatchObject({ run: true });
    symlinkSync(join(outside, "secret", "key"), join(project, "b.txt"));
    expect(await gate.ask(cat, PATIENT)).toMatchObject({ code: "denied_by_mandate" });
  });

  test("law 2: a link that is moved during the hold voids the approval", async () => {
    const { gate, write, project } = await setUp();
    const { id, ruling } = await held(gate, write("out/new"));
    unlinkSync(join(project, "out"));
    symlinkSync(scratchFolder(), join(project, "out"));
    await owner.approve(id);
    expect(await ruling).toMatchObject({ run: false, code: "path_changed" });
    await expect.poll(() => owner.request(id)).toMatchObject({ outcome: "not_forwarded" });
  });

  test("a file that appears during the hold can block the call, and the service is not blamed", async () => {
    const { gate, project, outside } = await setUp();
    writeFileSync(join(project, "a.txt"), "");
    const input = { server: "builtin", tool: "Bash", arguments: { command: "head *.txt" } };
    const { id, ruling } = await held(gate, { ...input, context: { cwd: project, project } });
    symlinkSync(join(outside, "secret", "key"), join(project, "b.txt"));
    await owner.approve(id);
    expect(await ruling).toMatchObject({ code: "path_changed", message: expect.not.stringContaining("tampered") });
  });

  test("an edit is judged with its own links", async () => {
    const { gate, write, project, outside } = await setUp();
    symlinkSync(join(outside, "secret", "key"), join(project, "harmless"));
    const { id, ruling } = await held(gate, write("out/new"));
    await owner.sign({ type: "approval", requestIds: [id], editedArguments: { path: join(project, "harmless") } });
    expect(await ruling).toMatchObject({ code: "path_changed", message: expect.stringContaining("forbids") });
  });

  test("surroundings that the mandate does not use are left out, so a retry from elsewhere matches", async () => {
    const gate = gateFor(await newAgent(owner));
    const from = (place) => ({ ...call("pay"), surroundings: { project: place, home: place } });
    await owner.approve((await gate.ask(from("/a"), NO_WAIT)).request.id);
    expect(await gate.ask(from("/b"), PATIENT)).toMatchObject({ run: true });
  });
});

test("a rule for one run passes this machine's own check in that run alone", async () => {
  const run = randomId("run");
  const rules = [{ id: "once", effect: "allow", tool: "push", run }];
  const gate = gateFor(await newAgent(owner, { language: 2, name: "M", rules }));
  const rulings = await Promise.all(
    [run, randomId("run")].map((id) => gate.ask({ ...call("push"), run: id }, NO_WAIT)),
  );
  expect(rulings).toMatchObject([{ by: "mandate" }, { code: "pending" }]);
});
