import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { newNonce } from "@sayso/protocol";
import { openSqlite } from "@sayso/server/testing";
import { freePort, runSayso, scratchFolder, send, TestStream } from "@sayso/testkit";
import { describe, expect, onTestFinished, test } from "vitest";
import { expectLogToVerify } from "./audit-trail.ts";
import { call, DAY, HOUR, waiting, world } from "./world.ts";

const write = call("write", { text: "x".repeat(100_000) });

const STORAGE_FAULTS = {
  "its disk is full": ({ $client }) => {
    $client.pragma("max_page_count = 1");
    return () => $client.pragma("max_page_count = 1000000");
  },
  "its database is read-only": ({ $client }) => {
    $client.pragma("query_only = ON");
    return () => $client.pragma("query_only = OFF");
  },
  "another program has locked its database": ({ $client }) => {
    const other = openSqlite($client.name).exec("BEGIN IMMEDIATE");
    return () => other.close();
  },
};

test.each(Object.keys(STORAGE_FAULTS))(
  "while %s, calls are blocked with that cause, and nothing is lost",
  async (cause) => {
    const { host, owner, agent } = await world();
    await owner.approve(await agent.hold(write));
    host.service.logger.level = "silent";
    const readiness = async () => (await send("GET", `${host.url}/readyz`, {})).status;
    const mend = STORAGE_FAULTS[cause](host.service.db);
    const blocked = await Promise.all(
      [write, { ...write, tool: "read" }].map((each) =>
        agent.send("POST", "/v1/decisions", { call: each, nonce: newNonce() }),
      ),
    );
    for (const { body } of blocked)
      expect(body).toMatchObject({ status: 503, code: "storage_failed", detail: expect.stringContaining(cause) });
    if (cause !== "its disk is full") expect(await readiness()).toBe(503);
    mend();
    expect(await readiness()).toBe(200);
    expect([(await agent.decide(write)).decision, (await agent.decide(write)).decision]).toEqual(["allow", "pending"]);
    await expectLogToVerify(owner);
  },
);

test("a clock that jumps ends no wait early, revives nothing, and leaves a log that verifies", async () => {
  const { host, owner, agent } = await world({
    id: "one",
    effect: "allow",
    tool: "ping",
    limit: { per: "1h", calls: 1 },
  });
  expect((await agent.decide(call("ping"))).decision).toBe("allow");
  const { id, answer } = await waiting(owner, agent, write);
  host.advance(-3 * DAY);
  expect((await agent.decide(call("ping"))).decision).toBe("pending");
  await owner.approve(id);
  expect((await answer).decision).toBe("allow");
  const lapsing = await agent.hold(write);
  await owner.approve(lapsing);
  host.advance(2 * HOUR);
  await expect.poll(() => host.service.log.entry(host.service.log.head.size - 1)).toContain(`"${lapsing}","time"`);
  host.advance(-2 * HOUR);
  expect((await agent.decide(write)).decision).toBe("pending");
  await expectLogToVerify(owner);
});

test("a reader that never reads and a sender that never finishes hold up nobody", async () => {
  const { host, owner, agent } = await world();
  const deaf = await TestStream.open(agent);
  const stalled = connect(Number(host.env.SAYSO_PORT), "localhost").on("error", () => {});
  onTestFinished(() => void stalled.destroy());
  stalled.write(
    `POST /v1/decisions HTTP/1.1\r\nhost: x\r\nauthorization: Bearer ${agent.key}\r\ncontent-type: application/json\r\ncontent-length: 99\r\n\r\n{`,
  );
  const id = await agent.hold(call("write"));
  await owner.sign({ type: "approval", requestIds: [id], editedArguments: { text: "x".repeat(4_000_000) } });
  deaf.socket.pause();
  const nonce = newNonce();
  for (let frame = 0; frame < 20; frame++) deaf.decide(call("write"), { nonce });
  await expect.poll(() => host.server.app.websocketServer.clients.size).toBe(0);
  expect((await agent.decide(call("read"))).decision).toBe("allow");
  expect((await agent.decide(call("write"), { nonce })).editedCall.arguments.text).toHaveLength(4_000_000);
  deaf.close();
  stalled.end();
  await once(stalled.resume(), "close");
});

describe("a start that cannot work says why", () => {
  const serve = async (env) =>
    runSayso(["serve"], { env: { SAYSO_PORT: String(await freePort()), SAYSO_DATA_DIR: scratchFolder(), ...env } });
  const failure = (pattern) => ({ code: 1, stdout: "", stderr: expect.stringMatching(pattern) });

  test("a second service on the same folder, or the same port, leaves the first working", async () => {
    const { host, agent } = await world();
    expect(await serve({ SAYSO_DATA_DIR: host.dataDir })).toEqual(
      failure(/Another Sayso is running.*data_folder_in_use/),
    );
    expect(await serve({ SAYSO_PORT: host.env.SAYSO_PORT })).toEqual(failure(/SAYSO_PORT: port \d+ is in use/));
    expect((await agent.decide(call("read"))).decision).toBe("allow");
  });

  test("a data folder that cannot be written", async () => {
    const file = join(scratchFolder(), "a-file");
    writeFileSync(file, "");
    expect(await serve({ SAYSO_DATA_DIR: join(file, "data") })).toEqual(
      failure(/SAYSO_DATA_DIR: .*a-file.data cannot be written by/),
    );
  });

  test("a log that lost its last entry", async () => {
    const { host } = await world();
    await host.stop();
    openSqlite(join(host.dataDir, "sayso.db"))
      .exec("DELETE FROM entries WHERE idx = (SELECT max(idx) FROM entries)")
      .close();
    expect(await serve({ SAYSO_DATA_DIR: host.dataDir })).toEqual(failure(/The log is damaged/));
  });
});
