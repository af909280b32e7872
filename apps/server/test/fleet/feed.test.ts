import { cpSync, rmSync } from "node:fs";
import { Receiver } from "@sayso/server/testing";
import { ServiceProcess, scratchFolder } from "@sayso/testkit";
import { expect, onTestFinished, test } from "vitest";
import { readConfig } from "../../src/config.ts";
import { call, refusal } from "../world.ts";
import { fleet, verified } from "./scene.ts";

test("followers of the decisions and of the export lose and repeat nothing across restarts", async () => {
  const {
    host,
    owner,
    agents: [agent],
  } = await fleet();
  const program = await owner.makeToken("Collector", "audit");
  const decisions = { next: "0", indexes: [] };
  const log = { next: "0", text: "" };
  async function follow() {
    const page = await program.get(`/v1/audit/feed?limit=2&cursor=${decisions.next}`);
    decisions.indexes.push(...page.items.map(({ index }) => index));
    decisions.next = page.next;
    log.text += await program.get(`/v1/log/export?cursor=${log.next}`);
    log.next = JSON.parse(log.text.trimEnd().split("\n").at(-1)).next;
    if (page.more) await follow();
  }
  for (const round of [0, 1, 2]) {
    await Promise.all([follow(), ...["read", "drop", "write"].map((tool) => agent.decide(call(tool, { round })))]);
    await host.restart();
  }
  await follow();
  const all = (await owner.get("/v1/audit/decisions")).items.map(({ index }) => index);
  expect(all).toHaveLength(9);
  expect(decisions.indexes).toEqual(all.toReversed());
  expect(await verified(owner, log.text)).toEqual(await verified(owner));
  const withoutItsEnd = log.text
    .split("\n")
    .filter((line) => line && !line.includes(log.next))
    .join("\n");
  await expect(verified(owner, withoutItsEnd)).rejects.toEqual(refusal("export_cut_short"));
});

test("a cursor from a history that was lost is refused, even once the log is as long again", async () => {
  const {
    host,
    owner,
    agents: [agent],
  } = await fleet();
  const snapshot = scratchFolder();
  await host.stop();
  cpSync(host.dataDir, snapshot, { recursive: true });
  await host.start();
  await agent.decide(call("read"));
  const { next } = await owner.get("/v1/audit/feed");
  await host.stop();
  rmSync(host.dataDir, { recursive: true });
  cpSync(snapshot, host.dataDir, { recursive: true });
  await host.start();
  for (const _ of ["shorter", "as long", "longer"]) {
    for (const path of ["/v1/audit/feed", "/v1/log/export"]) {
      await expect(owner.get(`${path}?cursor=${next}`)).rejects.toEqual(refusal("history_rewritten"));
    }
    await agent.decide(call("drop"));
  }
  await expect(owner.get("/v1/audit/feed?cursor=soon")).rejects.toEqual(refusal("invalid_input"));
});

async function collecting(env = {}) {
  const collector = await Receiver.start();
  onTestFinished(() => collector.stop());
  const scene = await fleet({
    OTEL_EXPORTER_OTLP_ENDPOINT: `${collector.url}/`,
    OTEL_EXPORTER_OTLP_PROTOCOL: "http/json",
    ...env,
  });
  const records = () =>
    collector
      .at("/v1/logs")
      .flatMap(({ body }) => JSON.parse(body).resourceLogs[0].scopeLogs[0].logRecords)
      .map(({ attributes }) =>
        Object.fromEntries(attributes.map(({ key, value }) => [key, value.stringValue ?? value])),
      );
  return { ...scene, collector, records };
}

const SLOWLY = { timeout: 20_000 };

test("decisions reach a collector without their arguments, also those made while it refused them", async () => {
  const {
    host,
    collector,
    records,
    agents: [agent],
  } = await collecting();
  collector.answers.set("/v1/logs", (response) => response.writeHead(401).end());
  await agent.decide(call("read", { path: "a-private-name" }));
  await expect.poll(() => records().length, SLOWLY).toBe(1);
  await agent.decide(call("drop"));
  await host.stop();
  collector.answers.clear();
  collector.received.length = 0;
  await host.start();
  await expect.poll(records, SLOWLY).toMatchObject([
    { "gen_ai.agent.name": "One", "gen_ai.tool.name": "read", "sayso.verdict": "allow" },
    { "sayso.verdict": "deny", "sayso.cause": "mandate" },
  ]);
  await agent.decide(call("write"));
  await expect
    .poll(() => records().map((record) => record["sayso.verdict"]), SLOWLY)
    .toEqual(["allow", "deny", "hold"]);
  expect(collector.received.map(({ body }) => body).join()).not.toContain("a-private-name");
});

test("arguments are sent when asked for, and calls are decided while a collector never answers", async () => {
  const {
    collector,
    agents: [agent],
  } = await collecting({ SAYSO_OTEL_ARGUMENTS: "true", OTEL_EXPORTER_OTLP_PROTOCOL: "" });
  collector.answers.set("/v1/logs", () => {});
  await agent.decide(call("read", { path: "a.txt" }));
  await expect.poll(() => collector.received.length, SLOWLY).toBe(1);
  const [{ headers, body }] = collector.received;
  expect(headers["content-type"]).toBe("application/x-protobuf");
  expect(String(body)).toContain('{"path":"a.txt"}');
  expect((await agent.decide(call("read"))).decision).toBe("allow");
});

test("a machine's settings for gRPC are reported, and do not keep the service from starting", async () => {
  const env = { OTEL_EXPORTER_OTLP_ENDPOINT: "http://127.0.0.1:4317", OTEL_EXPORTER_OTLP_PROTOCOL: "grpc" };
  const service = await ServiceProcess.launch(env);
  onTestFinished(() => service.stop());
  await expect.poll(() => service.stderr).toContain("must be http/protobuf or http/json");
  expect(readConfig({ ...env, OTEL_LOGS_EXPORTER: "none" }).telemetry).toBeUndefined();
  expect(() => readConfig({ ...env, SAYSO_OTEL_ARGUMENTS: "maybe" })).toThrow("true or false");
});
