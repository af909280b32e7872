import { once } from "node:events";
import { statSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { LIMITS, newNonce, parseEntry } from "@sayso/protocol";
import { ServiceProcess, TestStream } from "@sayso/testkit";
import { parseReceipt } from "@sayso/verify/log";
import { describe, expect, onTestFinished, test } from "vitest";
import { expireRequests, forgetWhatHasEnded } from "../src/core/sweeps.ts";
import { expectLogToVerify } from "./audit-trail.ts";
import { call, DAY, entriesOf, mandateWith, refusal, world } from "./world.ts";

const SLOW_RULE = { id: "slow", effect: "allow", tool: "slow", when: [{ arg: "text", matches: "[ab]*a[ab]{200}c" }] };
/** Small enough to be read at once, and far too costly to be matched on the service's own thread. */
const slowCall = (n, more = {}) => call("slow", { n, text: `${"ab".repeat(8000)}a${"b".repeat(200)}c`, ...more });
const large = (n) => call("read", { n, text: "x".repeat(2 ** 20) });
const indexOf = ({ receipt }) => parseReceipt(receipt).index;

async function servedWorld(...rules) {
  const host = await ServiceProcess.launch();
  onTestFinished(() => host.stop());
  const owner = await host.enrolOwner();
  return { host, owner, agent: await owner.createAgent("Agent", mandateWith(...rules)) };
}

async function streamOf(agent) {
  const stream = await TestStream.open(agent);
  onTestFinished(() => stream.close());
  return stream;
}

describe("slow calls", () => {
  test("are overtaken by other calls, and get the verdicts that the verifier gets", async () => {
    const { owner, agent } = await servedWorld({ ...SLOW_RULE, limit: { per: "1h", sum: { arg: "n", max: 2 } } });
    const stream = await streamOf(agent);
    // One socket, so that the quick call certainly arrives last.
    const slow = ["x", "y", "z"].map((mark) => stream.decide(slowCall(1, { mark })));
    const quick = await stream.decide(call("read"));
    const answers = (await Promise.all(slow)).map(({ answer }) => answer);
    expect(answers.map(({ decision }) => decision)).toEqual(["allow", "allow", "pending"]);
    expect(indexOf(quick.answer)).toBeLessThan(indexOf(answers[1]));
    await expectLogToVerify(owner);
  });

  test("that still wait are not evaluated once their agent is frozen", async () => {
    const { owner, agent } = await servedWorld(SLOW_RULE);
    const stream = await streamOf(agent);
    // Evaluating them all would take longer than the test may.
    const flood = Array.from({ length: 900 }, (_, n) => stream.decide(slowCall(n)));
    await flood[0];
    await owner.post("/v1/freeze");
    expect((await Promise.all(flood)).at(-1).answer.cause).toBe("frozen");
  });

  test("are matched again once a rule has ended or the mandate has changed", async () => {
    const expiresAt = new Date(Date.now() + DAY).toISOString();
    const { host, owner, agent } = await world({ id: "big", effect: "allow", tool: "big", expiresAt });
    const big = call("big", { text: "x".repeat(100_000) });
    expect((await agent.decide(big)).decision).toBe("allow");
    host.advance(DAY);
    const id = await agent.hold(big);
    await owner.signMandate(agent.id, mandateWith({ id: "big", effect: "deny", tool: "big" }));
    expect([(await owner.request(id)).state, (await agent.decide(big)).decision]).toEqual(["denied", "deny"]);
  });

  test("keep the code of their fault when another thread reads them", async () => {
    const { agent } = await servedWorld();
    const body = `{"id":7,"type":"decide","nonce":"${newNonce()}","call":{"tool":"${"x".repeat(100_000)}"}}`;
    expect((await (await streamOf(agent)).exchange(body, 7)).problem.code).toBe("invalid_call");
    const { body: problem } = await agent.send("POST", "/v1/decisions", body);
    expect(problem).toMatchObject({ code: "invalid_input", faults: [{ path: [] }] });
  });
});

describe("a frozen agent", () => {
  test("is denied without its calls being evaluated or kept, and the log replays", async () => {
    const { host, owner, agent } = await world();
    await agent.decide(call("read"));
    await owner.post("/v1/freeze");
    const size = () =>
      statSync(join(host.dataDir, "sayso.db")).size + statSync(join(host.dataDir, "sayso.db-wal")).size;
    const before = size();
    for (const asked of [call("read"), large(1), large(2), large(3)]) {
      const { receipt } = await agent.decide(asked);
      expect(parseEntry(parseReceipt(receipt).entry)).toMatchObject({ verdict: "deny", cause: "frozen", rules: [] });
    }
    expect(size() - before).toBeLessThan(2 ** 19);
    // The same call from before the freeze is still there.
    expect((await expectLogToVerify(owner)).match(/"call":/g)).toHaveLength(1);
    expect((await owner.get("/v1/audit/changes")).items[0].type).toBe("freeze");
  });

  test("stops adding to the log after many calls, but a caller who waited still gets a receipt", async () => {
    const { host, owner, agent } = await world();
    const nonce = newNonce();
    await agent.decide(call("write"), { nonce });
    await owner.post("/v1/freeze");
    const stream = await streamOf(agent);
    await Promise.all(Array.from({ length: LIMITS.frozenCallsLogged }, () => stream.decide(call("read"))));
    const { size } = host.service.log.head;
    await expect(agent.decide(call("read"))).rejects.toEqual(refusal("frozen"));
    expect(host.service.log.head.size).toBe(size);
    expect((await agent.decide(call("write"), { nonce })).cause).toBe("frozen");
  });
});

describe("uploads", () => {
  /** Sends the head of a request and the given start of its body, and never the rest. */
  async function begin({ url, key }, path, framing, start = "") {
    const socket = connect(Number(new URL(url).port), "localhost").setEncoding("utf8");
    socket.on("error", () => {});
    onTestFinished(() => void socket.destroy());
    const head = `host: localhost\r\nauthorization: Bearer ${key}\r\ncontent-type: application/json\r\n${framing}`;
    socket.write(`POST ${path} HTTP/1.1\r\n${head}\r\n\r\n${start}`);
    await once(socket, "connect");
    return { socket, status: new Promise((resolve) => socket.once("data", (text) => resolve(text.split(" ")[1]))) };
  }
  const LARGEST = `content-length: ${LIMITS.callBytes}`;
  const FITTING = LIMITS.bytesInFlight / LIMITS.callBytes;
  /** One more than fit, so that the refusal shows that all the others are counted. */
  async function fill(agent) {
    const uploads = await Promise.all(
      Array.from({ length: FITTING + 1 }, () => begin(agent, "/v1/decisions", LARGEST)),
    );
    expect(await Promise.race(uploads.map(({ status }) => status))).toBe("429");
    return uploads;
  }

  test("to an unknown route, or with an unknown key, are refused before they are read", async () => {
    const { agent } = await world();
    expect(await (await begin(agent, "/v1/nothing", "content-length: 200000")).status).toBe("404");
    expect(await (await begin({ ...agent, key: "none" }, "/v1/decisions", LARGEST)).status).toBe("401");
  });

  test("that never finish use up their own agent's quota, until they are dropped", async () => {
    const { owner, agent } = await world();
    const other = await owner.createAgent("Other", mandateWith());
    const uploads = await fill(agent);
    expect(await (await begin(agent, "/v1/decisions", "transfer-encoding: chunked", "2\r\n{ \r\n")).status).toBe("429");
    const { socket } = await streamOf(agent);
    socket.send("{", { fin: false });
    await once(socket, "close");
    expect((await other.decide(large(0))).decision).toBe("allow");
    for (const upload of uploads) upload.socket.destroy();
    await expect.poll(() => agent.decide(large(0)).catch(() => {})).toMatchObject({ decision: "allow" });
  });

  test("of all agents together are bounded, and small calls go on", async () => {
    const { owner, agent } = await world();
    for (let n = 0; n < LIMITS.totalBytesInFlight / LIMITS.bytesInFlight; n++)
      await fill(await owner.createAgent(`A${n}`));
    expect(await (await begin(agent, "/v1/decisions", LARGEST)).status).toBe("429");
    expect((await agent.decide(call("read"))).decision).toBe("allow");
  });

  test("in chunks are read like any other", async () => {
    const { agent } = await world();
    const body = JSON.stringify({ nonce: newNonce(), call: call("read") });
    const chunks = `${body.length.toString(16)}\r\n${body}\r\n0\r\n\r\n`;
    expect(await (await begin(agent, "/v1/decisions", "transfer-encoding: chunked", chunks)).status).toBe("200");
  });
});

test("a sweep of many expired requests lets other work in between, and old attempts are forgotten", async () => {
  const { host, agent } = await world();
  const { service } = host;
  const stream = await streamOf(agent);
  await Promise.all(Array.from({ length: 1100 }, (_, n) => stream.decide(call("write", { n: n % 200 }))));
  const closures = () => entriesOf(host).filter(({ type }) => type === "closure").length;
  host.advance(8 * DAY);
  const sweep = expireRequests(service);
  expect(await service.writer.write(() => service.stores.requests.countPending(), agent.id)).toBeGreaterThan(100);
  await sweep;
  expect(closures()).toBe(200);
  const attempts = () => service.db.$client.prepare("SELECT count(*) FROM attempts").pluck().get();
  await forgetWhatHasEnded(service);
  expect(attempts()).toBe(1100);
  host.advance(31 * DAY);
  await forgetWhatHasEnded(service);
  expect(attempts()).toBe(0);
});
