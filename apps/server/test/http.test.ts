import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { LIMITS, newNonce, parseAgentKey } from "@sayso/protocol";
import { ServiceProcess, send, TestAgent, TestStream } from "@sayso/testkit";
import { decodeProof, parseLogKey, verifyCheckpoint, verifyConsistency, verifyReceipt } from "@sayso/verify/log";
import { describe, expect, onTestFinished, test } from "vitest";
import { WebSocket } from "ws";
import { call, emptyWorld, refusal, world } from "./world.ts";

const asking = (args) => `{"nonce":"${newNonce()}","call":{"server":"files","tool":"read","arguments":${args}}}`;

describe("browsers", () => {
  test("a write or a socket from another origin is refused, cookie or not", async () => {
    const { host, owner } = await world();
    const { cookie } = owner;
    for (const headers of [{ cookie }, { cookie, origin: "null" }, { cookie, origin: "http://localhost:1" }]) {
      for (const path of ["/v1/freeze", "/v1/sessions/options"]) {
        expect((await send("POST", host.url + path, headers, {})).body.code).toBe("wrong_origin");
      }
      const socket = new WebSocket(`${host.url.replace("http", "ws")}/v1/events`, { headers });
      expect((await new Promise((resolve) => socket.on("error", resolve))).message).toContain("403");
    }
  });

  test("pages have a strict policy and cannot be framed; a missing script is a 404", async () => {
    const host = await emptyWorld();
    const { headers, status } = await fetch(`${host.url}/requests/anything`);
    expect([status, headers.get("x-frame-options"), headers.get("cache-control")]).toEqual([200, "DENY", "no-store"]);
    expect(headers.get("content-security-policy")).toMatch(
      /^default-src 'none'; script-src 'self';.* frame-ancestors 'none'$/,
    );
    expect(headers.get("content-security-policy")).not.toContain("unsafe");
    for (const path of ["/assets/gone.js", "/v1/nothing", "/metrics", "/%2e%2e%2fsayso.cjs"]) {
      expect((await send("GET", host.url + path, {})).body.code).toBeOneOf(["not_found", "invalid_input"]);
    }
  });
});

describe("routes that need no sign-in", () => {
  const exhaust = async (host, addressOf) => {
    const ask = (n) =>
      send("POST", `${host.url}/v1/sessions/options`, { origin: host.url, "x-forwarded-for": addressOf(n) }, {});
    return (await Promise.all(Array.from({ length: 70 }, (_, n) => ask(n)))).filter(
      ({ body }) => body.code === "rate_limited",
    ).length;
  };

  test("are limited by address, and believe X-Forwarded-For only from a trusted proxy", async () => {
    expect(await exhaust(await emptyWorld(), (n) => `192.0.2.${n}`)).toBe(10);
    expect(await exhaust(await emptyWorld({ SAYSO_TRUSTED_PROXIES: "loopback" }), (n) => `192.0.2.${n}`)).toBe(0);
  });

  test("OpenAPI describes the contract", async () => {
    const host = await emptyWorld();
    const { paths } = (await send("GET", `${host.url}/openapi.json`, {})).body;
    const decide = paths["/v1/decisions"].post;
    expect(decide.requestBody.content["application/json"].schema).toMatchObject({
      required: ["call", "nonce"],
      properties: { call: { type: "object" } },
    });
    expect(Object.keys(decide.responses.default.content)).toEqual(["application/problem+json"]);
    for (const route of Object.values(paths).flatMap(Object.values)) expect(route.summary).toBeTruthy();
  });

  test("metrics need their token", async () => {
    const token = "a-token-for-metrics";
    const host = await emptyWorld({ SAYSO_METRICS_TOKEN: token });
    await (await (await host.enrolOwner()).createAgent("Agent")).hold(call("write"));
    expect((await send("GET", `${host.url}/metrics`, {})).status).toBe(401);
    const { text } = await send("GET", `${host.url}/metrics`, { authorization: `Bearer ${token}` });
    expect(text).toContain('sayso_decisions_total{verdict="hold"} 1\n');
    expect(text).toContain("sayso_requests_pending 1\n");
  });
});

describe("bad input", () => {
  test("gets a problem document with a stable code, and the next call works", async () => {
    const { agent } = await world();
    const stream = await TestStream.open(agent);
    onTestFinished(() => stream.close());
    for (const [body, code, status] of [
      ["{", "invalid_json", 400],
      ['{"call":{},"nonce":"short"}', "invalid_input", 400],
      [asking("[]"), "invalid_call", 400],
      [asking('{"a":1,"a":2}'), "duplicate_key", 400],
      [asking(`{"a":${"[".repeat(20_000)}${"]".repeat(20_000)}}`), "too_deep", 400],
      [asking(`{"a":${"[".repeat(128)}${"]".repeat(128)}}`), "too_deep", 400],
      [asking(`{"a":"${"x".repeat(LIMITS.callBytes)}"}`), "too_large", 413],
    ]) {
      const reply = await agent.send("POST", "/v1/decisions", body);
      expect(reply.body).toMatchObject({ code, status });
      expect(reply.headers.get("content-type")).toContain("application/problem+json");
    }
    expect((await stream.exchange(Uint8Array.of(0xff), null)).problem.code).toBe("invalid_utf8");
    expect((await stream.exchange('{"type":"run","id":4}', 4)).problem.code).toBe("invalid_input");
    const large = call("read", { text: "x".repeat(LIMITS.callBytes - 100) });
    expect([(await agent.decide(large)).decision, (await stream.decide(large)).answer.decision]).toEqual([
      "allow",
      "allow",
    ]);
  });

  test("one agent's flood ends at its own limits, and other agents go on", async () => {
    const { owner, agent } = await world();
    const other = await owner.createAgent("Other");
    const stream = await TestStream.open(agent);
    onTestFinished(() => stream.close());
    const held = await Promise.all(Array.from({ length: 1010 }, (_, n) => stream.decide(call("write", { n }))));
    expect(held.filter(({ problem }) => problem?.code === "too_many_requests_open")).toHaveLength(10);
    const waits = Array.from({ length: LIMITS.callsInFlight + 1 }, () =>
      stream.decide(call("write", { n: 0 }), { waitSeconds: 25 }),
    );
    expect((await Promise.race(waits)).problem.code).toBe("rate_limited");
    expect((await other.decide(call("write"))).decision).toBe("pending");
  });
});

describe("agent keys", () => {
  test("a rotated key stops working at once, on an open socket too", async () => {
    const { host, owner, agent } = await world();
    const stream = await TestStream.open(agent);
    onTestFinished(() => stream.close());
    const { key } = await owner.post(`/v1/agents/${agent.id}/key`);
    expect((await stream.decide(call("read"))).problem.code).toBe("invalid_key");
    await expect(TestStream.open(agent)).rejects.toThrow("401");
    expect((await new TestAgent(host.url, agent.id, key).decide(call("read"))).decision).toBe("allow");
    await expect(owner.createAgent("agent")).rejects.toEqual(refusal("name_taken"));
  });

  test("an agent gets the evidence for its own statements alone", async () => {
    const { owner, agent } = await world();
    const { hash } = (await agent.send("GET", "/v1/agent")).body.mandate;
    expect((await agent.send("GET", `/v1/evidence/${hash}`)).body.entries).toHaveLength(2);
    expect((await (await owner.createAgent("Other")).send("GET", `/v1/evidence/${hash}`)).status).toBe(404);
  });

  test("no key or cookie is stored or logged, no argument is logged, and the data is private", async () => {
    const host = await ServiceProcess.launch({ SAYSO_LOG_LEVEL: "debug" });
    const owner = await host.enrolOwner();
    const agent = await owner.createAgent("Agent");
    await agent.hold(call("write", { text: "private-argument" }));
    await agent.send("POST", "/v1/decisions", '{"call": private-argument}');
    await host.stop();
    const file = join(host.dataDir, "sayso.db");
    for (const secret of [parseAgentKey(agent.key).secret, owner.cookie.split("=")[1]]) {
      expect(host.stdout + host.stderr + readFileSync(file, "latin1")).not.toContain(secret);
    }
    expect(host.stdout + host.stderr).not.toContain("private-argument");
    expect(
      host.stderr
        .trim()
        .split("\n")
        .map((line) => JSON.parse(line).msg),
    ).toEqual(["Started", "Stopping"]);
    expect([host.child.exitCode, statSync(file).mode & 0o777]).toEqual([0, 0o600]);
  });
});

test("100 parallel decisions and a restart leave one unbroken log", async () => {
  const { host, owner, agent } = await world();
  const key = parseLogKey((await owner.get("/v1/trust")).root.logKey);
  const first = await verifyCheckpoint(await owner.get("/v1/checkpoint"), key);
  const answers = await Promise.all(
    Array.from({ length: 100 }, () => agent.decide(call("read"), { since: first.size })),
  );
  await host.restart();
  const last = await verifyCheckpoint(await owner.get("/v1/checkpoint"), key);
  const indexes = new Set();
  for (const { receipt, consistency } of answers) {
    const { index, checkpoint } = await verifyReceipt(receipt, key);
    verifyConsistency(first, checkpoint, decodeProof(consistency, "invalid_receipt"));
    const { proof } = await owner.get(`/v1/consistency?from=${checkpoint.size}&to=${last.size}`);
    verifyConsistency(checkpoint, last, decodeProof(proof, "invalid_receipt"));
    indexes.add(index);
  }
  expect([indexes.size, last.size]).toEqual([100, first.size + 100]);
});
