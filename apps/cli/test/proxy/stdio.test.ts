import { setTimeout as sleep } from "node:timers/promises";
import { startService } from "@sayso/server/testing";
import { afterAll, describe, expect, test } from "vitest";
import { MANDATE, MODERN, RawProxy, requestFor, stopProxies, textOf } from "./support/proxy.ts";

const service = await startService();
const owner = await service.enrolOwner();
const agent = await owner.createAgent("Agent", MANDATE);
const proxy = new RawProxy(agent);
afterAll(() => stopProxies().then(() => service.stop()));

const heldWith = (text) => requestFor(owner, agent, text);
const callLine = (id, name, args) =>
  `{"jsonrpc":"2.0","id":${id},"method":"tools/call","params":{"name":"${name}","arguments":${args}}}`;
const notExecuted = (text) => ({
  resultType: "complete",
  isError: true,
  content: [{ type: "text", text: expect.stringMatching(new RegExp(`^Action NOT executed: .*${text}`, "s")) }],
  _meta: expect.anything(),
});

describe("relaying", () => {
  test("an allowed call goes as its own bytes, with no handshake before it", async () => {
    const line =
      '{ "params": {"arguments":{"b":1.50,"a":"\\u00e9"}, "name":"read", "new":1}, "method":"tools\\/call","id":1,"jsonrpc":"2.0"}\r';
    proxy.write(line);
    expect(textOf((await proxy.answerTo(1)).result)).toBe("ran");
    expect(proxy.server.text()).toBe(`${line}\n`);
  });

  test("everything else passes untouched both ways: unknown fields, server requests, batches", async () => {
    const fromServer = [
      '{"jsonrpc":"2.0", "method":"notifications/tools/list_changed","x":12345678901234567890}',
      '{"jsonrpc":"2.0","id":"s1","method":"roots/list"}',
      '[{"jsonrpc":"2.0","method":"a"}, {"jsonrpc":"2.0","method":"b"}]',
    ];
    const fromClient = [
      '{"jsonrpc":"2.0","id":"s1", "result":{"n":1e400}}',
      '[{"jsonrpc":"2.0","id":2,"method":"ping"} ]',
    ];
    for (const line of fromClient) proxy.write(line);
    await proxy.request("future/method", { _meta: { act: { print: `${fromServer.join("\n")}\n` } } });
    expect(proxy.lines).toEqual(expect.arrayContaining(fromServer));
    expect(proxy.server.text()).toContain(fromClient.join("\n"));
  });

  test("a server's log lines go to stderr, even when they are JSON", async () => {
    const before = proxy.lines.length;
    await proxy.call("read", { print: 'ready\n\n{"level":"info"}\n[]\n{"id":1,"result":{}}\n' });
    expect(proxy.lines).toHaveLength(before + 1);
    await expect.poll(() => proxy.stderr).toContain('ready\n{"level":"info"}\n');
  });

  test("characters survive one byte at a time, and U+2028 cuts nothing", async () => {
    const answer = '{"jsonrpc":"2.0","id":3,"result":{"text":"é漢🙂\u2028\u2029"}}';
    const line = callLine(3, "read", JSON.stringify({ drip: `${answer}\n`, silent: true }));
    for (const byte of Buffer.from(`${line}\n`)) {
      proxy.child.stdin.write(Buffer.of(byte));
      await sleep(1);
    }
    await proxy.answerTo(3);
    expect(proxy.lines).toContain(answer);
    expect(proxy.server.text()).toContain(line);
  });

  test("__proto__, a tool named constructor and a lone surrogate are ordinary data", async () => {
    const line = callLine(4, "constructor", '{"__proto__":{"a":1},"s":"\\ud800"}');
    proxy.write(line);
    expect(textOf((await proxy.answerTo(4)).result)).toBe("ran");
    expect(proxy.server.text()).toContain(line);
  });

  test("an id too large for a double is echoed digit for digit", async () => {
    proxy.write(callLine("9007199254740993", "erase", "{}"));
    await expect.poll(() => proxy.lines.at(-1)).toMatch(/"id":9007199254740993,.*NOT executed/);
  });
});

describe("limits", () => {
  test("a 3 MB call and a 20 MB result pass", async () => {
    expect(textOf(await proxy.call("read", { content: "y".repeat(3e6), size: 2e7 }))).toHaveLength(2e7);
  });

  test.each([8.01, 9, 33])("a call of %d MiB is refused by name, with its id last", async (size) => {
    const id = `large ${size}`;
    proxy.send({ method: "tools/call", params: { name: "read", arguments: { a: "y".repeat(size * 2 ** 20) } }, id });
    expect((await proxy.answerTo(id)).result).toEqual(notExecuted("8 MiB"));
  });

  test.each([129, 20_000])("arguments nested %d deep are refused, and the next call works", async (depth) => {
    proxy.write(callLine(-depth, "read", `${'{"a":'.repeat(depth)}1${"}".repeat(depth)}`));
    expect((await proxy.answerTo(-depth)).result).toEqual(notExecuted("128 levels"));
    proxy.write(callLine(`"after ${depth}"`, "read", `${'{"a":'.repeat(128)}1${"}".repeat(128)}`));
    expect(textOf((await proxy.answerTo(`after ${depth}`)).result)).toBe("ran");
  });
});

describe("law 2: an ambiguous message never reaches the server", () => {
  const envelope = (members) => `{"jsonrpc":"2.0","id":"bad",${members}}`;
  const strict = new RawProxy(agent);
  test.each([
    ["a batch with a call", `[${callLine('"bad"', "read", "{}")}]`, /^\[.*"id":"bad"/],
    ["a batch in a batch", `[[${callLine(1, "read", "{}")}]]`, /"id":null/],
    ["a call without an id", '{"jsonrpc":"2.0","method":"tools/call","params":{"name":"read"}}', /^$/],
    ["a call with a null id", callLine("null", "read", "{}"), /^$/],
    [
      "two names",
      envelope('"method":"tools/call","params":{"name":"erase","name":"read"}'),
      /NOT executed.*duplicate_key/,
    ],
    ["two methods", envelope('"method":"tools/call","method":"ping"'), /"id":"bad"/],
    ["a key in another case", envelope('"method":"ping","Method":"tools/call"'), /another spelling/],
    ["that key alone", envelope('"METHOD":"tools/call"'), /another spelling/],
    [
      "a second name in another case",
      envelope('"method":"tools/call","params":{"name":"read","Name":"erase"}'),
      /another spelling/,
    ],
    ["a long s", envelope('"method":"tools/call","params":{"name":"read","argumentſ":{}}'), /another spelling/],
    ["a method in another case", envelope('"method":"Tools/Call"'), /another spelling/],
    ["a method in a list", envelope('"method":["tools/call"]'), /not text/],
    ["arguments as text", callLine('"bad"', "read", '"{}"'), /NOT executed/],
    ["invalid UTF-8", Buffer.from(callLine('"bad"', "read", '{"a":"\xff"}'), "latin1"), /NOT executed.*invalid_utf8/],
    ["two messages on a line", envelope('"method":"ping"') + callLine(1, "erase", "{}"), /-32700/],
    ["not JSON", "erase everything", /-32700/],
  ])("%s", async (_name, line, answer) => {
    const before = strict.lines.length;
    strict.write(line);
    await strict.request("ping");
    expect(strict.lines.slice(before, -1).join("\n")).toMatch(answer);
    expect(strict.server.text()).toMatch(/^(\{"jsonrpc":"2.0","id":\d+,"method":"ping"\}\n)+$/);
  });

  test("a call hidden between carriage returns stays inside its message", async () => {
    proxy.write(`{"jsonrpc":"2.0","id":5,"method":"ping","params":\r${callLine(6, "erase", "{}")}\r}`);
    await proxy.answerTo(5);
    expect(proxy.server.text().slice(-200)).not.toContain("\r");
  });
});

describe("holds", () => {
  const small = new RawProxy(agent);

  test("law 2: a number that differs in its last digit needs its own approval", async () => {
    await owner.approve(await agent.hold({ server: "test", tool: "exact", arguments: { id: 9007199254740992 } }));
    small.write(callLine(1, "exact", '{"id":9007199254740993}'));
    const { id, call } = await heldWith("9007199254740993");
    expect(String(call.arguments.id)).toBe("9007199254740993");
    await owner.approve(id);
    await small.answerTo(1);
    expect(small.server.text()).toContain('{"id":9007199254740993}');
  });

  test('law 6: ids 0, "0" and "" wait side by side, block nothing, and cancel one at a time', async () => {
    const ids = [0, "0", ""];
    for (const [n, id] of ids.entries())
      small.send({ id, method: "tools/call", params: { name: "side", arguments: { n: `side${n}` } } });
    const requests = await Promise.all(ids.map((_, n) => heldWith(`side${n}`)));
    await small.request("ping");
    small.send({ method: "notifications/cancelled", params: { requestId: 0 } });
    await expect.poll(() => owner.request(requests[0].id)).toMatchObject({ callerWaiting: false });
    await owner.approve(requests[0].id, requests[2].id);
    await owner.deny(requests[1].id, "No");
    expect(textOf((await small.answerTo("")).result)).toBe("ran");
    expect((await small.answerTo("0")).result).toEqual(notExecuted("denied.*No"));
    expect(small.answersTo(0)).toEqual([]);
    expect(small.ran("side").map(({ id }) => id)).toEqual([""]);
    expect(small.server.text()).not.toContain("cancelled");
    expect(await owner.request(requests[0].id)).toMatchObject({ state: "approved" });
  });

  test("cancelling a call that runs reaches the server, and its outcome is unknown", async () => {
    small.send({ id: 7, method: "tools/call", params: { name: "slow", arguments: { silent: true } } });
    const { id } = await heldWith("slow");
    await owner.approve(id);
    await expect.poll(() => small.ran("slow")).toHaveLength(1);
    expect((await small.request("prompts/get", {}, 7)).error.message).toContain("still open");
    small.send({ method: "notifications/cancelled", params: { requestId: 7 } });
    await expect.poll(small.server.text).toContain("notifications/cancelled");
    await expect.poll(() => owner.request(id)).toMatchObject({ outcome: "unknown" });
  });

  test("progress starts with the link and keeps rising into the server's own", async () => {
    const print = [0, 1].map(
      (progress) =>
        `{"jsonrpc":"2.0","method":"notifications/progress","params":{"progressToken":0,"progress":${progress}}}\n`,
    );
    const result = small.call("progress", { print: print.join("") }, { _meta: { progressToken: 0 } });
    const { id } = await heldWith("progress");
    await owner.approve(id);
    await result;
    const beats = small.messages
      .filter(({ method }) => method === "notifications/progress")
      .map(({ params }) => params);
    expect(beats[0]).toEqual({ progressToken: 0, progress: 0, message: expect.stringContaining(id) });
    expect(beats.at(-1).progress).toBe(1);
    expect(beats.slice(1).every(({ progress }, at) => progress > beats[at].progress)).toBe(true);
  });

  test("an edit runs in the call's place, and the agent is told what ran", async () => {
    const result = small.call("edit", { to: "all" }, { _meta: { trace: "t" } });
    await owner.sign({ type: "approval", requestIds: [(await heldWith("edit")).id], editedArguments: { to: "me" } });
    expect(textOf(await result)).toMatch(/^ran\n.*edited.*\{"to":"me"\}$/);
    expect(small.ran("edit").map(({ params }) => params)).toEqual([
      { name: "edit", arguments: { to: "me" }, _meta: { trace: "t" } },
    ]);
  });

  test("the owner's text stands in for the result", async () => {
    const result = small.call("question");
    await owner.post(`/v1/requests/${(await heldWith("question")).id}/respond`, { text: "Use the blue one." });
    expect(await result).toEqual(notExecuted("Use the blue one"));
    expect(small.ran("question")).toEqual([]);
  });
});

describe("calls that go on", () => {
  const brief = new RawProxy(agent, undefined, { SAYSO_HOLD_MAX_S: "0" });
  const acting = (result, more) => ({ _meta: { ...MODERN, act: { result } }, ...more });
  const ASKS = { resultType: "input_required", requestState: "s", inputRequests: { k: {} } };
  const ANSWER = { requestState: "s", inputResponses: { k: { action: "accept" } } };

  async function approved(name, editedArguments) {
    const { _meta } = await brief.call(name, {});
    const { id } = _meta["sayso/refusal"].request;
    await owner.sign({ type: "approval", requestIds: [id], editedArguments });
    return id;
  }

  test("law 3: one approval covers a chain of round trips, each answer once", async () => {
    const id = await approved("chain");
    expect(await brief.call("chain", {}, acting(ASKS))).toEqual(ASKS);
    const forgeries = [
      [{ a: 1 }, ANSWER],
      [{}, {}],
      [{}, { ...ANSWER, requestState: "t" }],
      [{}, { ...ANSWER, inputResponses: { z: {} } }],
    ];
    for (const [args, more] of forgeries) expect(await brief.call("chain", args, more)).toEqual(notExecuted("waiting"));
    const stateless = { resultType: "input_required", inputRequests: { k: {} } };
    expect(await brief.call("chain", {}, acting(stateless, ANSWER))).toEqual(stateless);
    const last = () => brief.call("chain", {}, { inputResponses: ANSWER.inputResponses });
    expect(await Promise.all([last(), last()])).toEqual([
      { content: [{ type: "text", text: "ran" }] },
      notExecuted("waiting"),
    ]);
    expect(brief.ran("chain")).toHaveLength(3);
    await expect.poll(() => owner.request(id)).toMatchObject({ outcome: "ok" });
  });

  test("law 2: answers that the approver never saw stay behind, and an edit holds through the chain", async () => {
    await approved("unseen", { edited: true });
    await brief.call("unseen", {}, acting(ASKS, ANSWER));
    expect(textOf(await brief.call("unseen", {}, ANSWER))).toContain('{"edited":true}');
    const [first, second] = brief.ran("unseen").map(({ params }) => params);
    expect(Object.keys(first).sort()).toEqual(["_meta", "arguments", "name"]);
    expect(second).toEqual({ name: "unseen", arguments: { edited: true }, ...ANSWER });
  });

  test.each([
    ["old", { task: { taskId: "old" } }, "tasks/result", { isError: true, content: [] }],
    [
      "new",
      { resultType: "task", taskId: "new" },
      "tasks/get",
      { status: "completed", result: { isError: true, content: [] } },
    ],
  ])("a task's outcome is its end, not its handle: %s form", async (taskId, handle, method, end) => {
    const id = await approved(taskId, { edited: true });
    expect(await brief.call(taskId, {}, acting(handle))).toEqual(handle);
    await brief.request("tasks/get", acting({ status: "working" }, { taskId }));
    const { result } = await brief.request(method, acting(end, { taskId }));
    expect(textOf(result.result ?? result)).toContain('{"edited":true}');
    await expect.poll(() => owner.request(id)).toMatchObject({ outcome: "error" });
  });
});
