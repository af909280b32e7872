import { once } from "node:events";
import { startService } from "@sayso/server/testing";
import { runSayso, SAYSO, startProgram } from "@sayso/testkit";
import { afterAll, expect, test } from "vitest";
import { bash, MANDATE } from "./support.ts";

const service = await startService();
const owner = await service.enrolOwner();
const agent = await owner.createAgent("Coder", MANDATE);

function startGate() {
  const child = startProgram(SAYSO, ["gate"], { env: agent.env });
  let output = "";
  child.stdout.setEncoding("utf8").on("data", (chunk) => {
    output += chunk;
  });
  const lines = () => output.split("\n").slice(0, -1);
  const send = (request) => child.stdin.write(`${JSON.stringify({ v: 1, ...request })}\n`);
  async function reply(id, type) {
    const find = () =>
      lines()
        .map((line) => JSON.parse(line))
        .find((one) => one.id === id && one.type === type);
    await expect.poll(find).toBeDefined();
    return find();
  }
  const ask = (id, tool, more = {}) => send({ id, type: "ask", call: { server: "shop", tool, ...more } });
  return { child, lines, send, reply, ask };
}

const gate = startGate();
afterAll(async () => {
  gate.child.stdin.end();
  await once(gate.child, "exit");
  await service.stop();
});

test("a held call blocks no other, runs as edited, and has its outcome reported", async () => {
  gate.ask("pay", "pay", { arguments: { amount: 90 } });
  const { request } = await gate.reply("pay", "held");
  gate.ask(0, "read");
  expect(await gate.reply(0, "ruling")).toEqual({
    ...{ v: 1, id: 0, type: "ruling", run: true, by: "mandate", arguments: {}, edited: false },
    ...{ nonce: expect.any(String), receipt: expect.stringContaining("tlog-proof") },
  });
  await owner.sign({ type: "approval", requestIds: [request.id], editedArguments: { amount: 9 } });
  const ruling = await gate.reply("pay", "ruling");
  expect(ruling).toMatchObject({ run: true, by: "approval", edited: true, arguments: { amount: 9 } });
  gate.send({ id: "report", type: "report", nonce: ruling.nonce, outcome: "ok" });
  await gate.reply("report", "done");
  await expect.poll(() => owner.request(request.id)).toMatchObject({ outcome: "ok" });
});

test("a cancelled call leaves its request open, and an id cannot be used twice at once", async () => {
  gate.ask("wait", "wait");
  const { request } = await gate.reply("wait", "held");
  gate.ask("wait", "read");
  expect(await gate.reply(null, "error")).toMatchObject({ code: "invalid_input" });
  gate.send({ id: "wait", type: "cancel" });
  expect(await gate.reply("wait", "ruling")).toMatchObject({ run: false, code: "pending", request });
});

test("every digit and character comes back", async () => {
  const args = '{"id":9007199254740993,"text":"é漢🙂\u2028"}';
  const line = Buffer.from(
    `{"v":1,"id":"exact","type":"ask","call":{"server":"s","tool":"read","arguments":${args}}}\n`,
  );
  for (const byte of line) gate.child.stdin.write(Buffer.of(byte));
  await gate.reply("exact", "ruling");
  expect(gate.lines().at(-1)).toContain(`"arguments":${args}`);
});

test("it tells its version and its agent, and answers a hook's event", async () => {
  gate.send({ id: "status", type: "status" });
  expect(await gate.reply("status", "status")).toMatchObject({ version: expect.any(String), agent: { name: "Coder" } });
  const event = btoa(JSON.stringify(bash("git status")));
  gate.send({ id: "hook", type: "hook", event, timeout: 600, keepPrompts: false, cwd: "/", env: {} });
  expect(await gate.reply("hook", "exit")).toMatchObject({ code: 0, stdout: expect.stringContaining('"allow"') });
});

test.each([
  ["context.sandbox", { context: { sandbox: true } }],
  ["vouched", { vouched: { sandbox: true } }],
  ["context.links", { context: { links: {} } }],
  ["surroundings.sandbox", { surroundings: { sandbox: true } }],
])("law 7: no caller can state %s", async (field, more) => {
  gate.ask(field, "read", more);
  expect(await gate.reply(field, "error")).toMatchObject({
    code: "invalid_input",
    message: expect.stringContaining(field),
  });
});

test("bad lines get errors, and what was asked before the input ended is still answered", async () => {
  const ask = (id, tool) => JSON.stringify({ v: 1, id, type: "ask", call: { server: "shop", tool } });
  const input = [
    "\ufeff\r",
    "{",
    '{"v":2,"id":1}',
    '{"v":1,"id":2,"type":"run"}',
    `${ask(3, "read")}\r`,
    ask(4, "late"),
  ];
  const { code, stdout } = await runSayso(["gate"], { env: agent.env, input: input.join("\n") });
  const replies = stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  const endings = replies.filter(({ type }) => type !== "held").map((reply) => [reply.id, reply.code ?? reply.run]);
  expect([code, ...endings.sort()]).toEqual([
    0,
    [null, "invalid_json"],
    [1, "unsupported_version"],
    [2, "invalid_input"],
    [3, true],
    [4, "pending"],
  ]);
});

test("without a key it says so, on both outputs, and ends", async () => {
  const { code, stdout, stderr } = await runSayso(["gate"]);
  expect([code, JSON.parse(stdout)]).toMatchObject([1, { id: null, type: "error", code: "key_missing" }]);
  expect(stderr).toContain("sayso connect");
});
