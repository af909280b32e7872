import { join } from "node:path";
import { challengeOf, hashCall, newNonce, parseJson, readCall } from "@sayso/protocol";
import { openSqlite } from "@sayso/server/testing";
import { ServiceProcess, SoftwareAuthenticator, TestPerson, TestStream } from "@sayso/testkit";
import fc from "fast-check";
import { describe, expect, onTestFinished, test } from "vitest";
import { admin, call, entriesOf, entryOf, HOUR, mandateWith, refusal, waiting, world } from "./world.ts";

const write = call("write", { path: "/srv/a.txt" });

describe("law 1: fail closed", () => {
  test("an agent without a mandate has every call held", async () => {
    const { owner } = await world();
    expect((await (await owner.createAgent("New")).decide(call("read"))).decision).toBe("pending");
  });

  test("whatever is posted, nothing is allowed but what the mandate allows", async () => {
    const { agent } = await world();
    const junk = fc.oneof(
      fc.string(),
      fc.json(),
      fc.record({ call: fc.jsonValue(), nonce: fc.jsonValue(), waitSeconds: fc.constantFrom(0, -1, "1") }),
      fc.record({
        call: fc.record({ server: fc.string(), tool: fc.string(), arguments: fc.jsonValue() }),
        nonce: fc.uuid(),
      }),
    );
    await fc.assert(
      fc.asyncProperty(junk, async (body) => {
        const { status, body: answer } = await agent.send(
          "POST",
          "/v1/decisions",
          typeof body === "string" ? body : JSON.stringify(body),
        );
        expect(status === 200 ? answer.decision : status).toBeOneOf(["pending", 400]);
      }),
    );
  });

  test("an expired or revoked mandate allows nothing, and still denies", async () => {
    const { host, owner, agent } = await world();
    const other = await owner.createAgent("Other", {
      ...mandateWith(),
      expiresAt: new Date(host.now() + HOUR).toISOString(),
    });
    expect((await other.decide(call("read"))).decision).toBe("allow");
    await owner.post(`/v1/agents/${agent.id}/mandate/revoke`);
    host.advance(HOUR);
    for (const each of [agent, other]) {
      expect((await each.decide(call("read"))).decision).toBe("pending");
      expect((await each.decide(call("drop"))).decision).toBe("deny");
    }
  });
});

describe("law 2: this exact call", () => {
  test("a receipt binds agent, call hash and nonce", async () => {
    const { host, agent } = await world();
    await fc.assert(
      fc.asyncProperty(fc.dictionary(fc.string({ unit: "binary" }), fc.jsonValue()), async (args) => {
        const nonce = newNonce();
        const entry = await entryOf(host, await agent.decide(call("read", args), { nonce }));
        expect(entry).toMatchObject({
          agentId: agent.id,
          nonce,
          verdict: "allow",
          callHash: hashCall(call("read", args)).hash,
        });
      }),
      { numRuns: 30 },
    );
  });

  test("the owner sees the very data that was hashed", async () => {
    const { owner, agent } = await world();
    const text =
      '{"arguments":{"__proto__":{"a":"\\ud800"},"id":9007199254740993},"server":"files","tool":"constructor"}';
    const id = await agent.hold(parseJson(text));
    const reply = await owner.send("GET", `/v1/requests/${id}`);
    expect(reply.text).toContain(text);
    expect(hashCall(readCall(reply.body.call)).hash).toBe(reply.body.callHash);
  });

  test("an approval covers no other arguments, tool, context or agent", async () => {
    const { owner, agent } = await world();
    const pay = (id) => parseJson(`{"server":"files","tool":"pay","arguments":{"id":${id}}}`);
    const approved = pay("9007199254740992");
    await owner.approve(await agent.hold(approved));
    for (const other of [
      pay("9007199254740993"),
      { ...approved, tool: "Pay" },
      { ...approved, server: "x" },
      { ...approved, context: { cwd: "/" } },
    ]) {
      expect((await agent.decide(other)).decision).toBe("pending");
    }
    expect((await (await owner.createAgent("Other")).decide(approved)).decision).toBe("pending");
    expect((await agent.decide(approved)).decision).toBe("allow");
  });

  test("a nonce always gives the same entry, and with another call is refused", async () => {
    const { host, agent } = await world();
    const [decided, undecided] = [newNonce(), newNonce()];
    const first = await entryOf(host, await agent.decide(call("read"), { nonce: decided }));
    await agent.decide(write, { nonce: undecided });
    expect(await entryOf(host, await agent.decide(call("read"), { nonce: decided }))).toEqual(first);
    for (const nonce of [decided, undecided]) {
      await expect(agent.decide(call("other"), { nonce })).rejects.toMatchObject({ code: "nonce_reused", status: 409 });
    }
  });
});

describe("law 3: one approval, one run", () => {
  test("of 50 racing retries one is allowed, and the rest share one new request", async () => {
    const { owner, agent } = await world();
    await owner.approve(await agent.hold(write));
    const answers = await Promise.all(Array.from({ length: 50 }, () => agent.decide(write)));
    expect(answers.filter(({ decision }) => decision === "allow")).toHaveLength(1);
    expect(await owner.pending()).toHaveLength(1);
  });

  test("of 50 waiters one wins, and the others are told approval_used", async () => {
    const { owner, agent } = await world();
    const nonces = Array.from({ length: 50 }, newNonce);
    const [{ request }] = await Promise.all(nonces.map((nonce) => agent.decide(write, { nonce })));
    const answers = Promise.all(nonces.map((nonce) => agent.decide(write, { nonce, waitSeconds: 25 })));
    await owner.approve(request.id);
    expect((await answers).map(({ cause }) => cause).sort()).toEqual(["approval", ...Array(49).fill("approval_used")]);
    expect(await owner.pending()).toEqual([]);
  });

  test("a lost reply is given again under its nonce, and to no other", async () => {
    const { host, owner, agent } = await world();
    await owner.approve(await agent.hold(write));
    const nonce = newNonce();
    const lost = await entryOf(host, await agent.decide(write, { nonce }));
    await host.restart();
    expect(await entryOf(host, await agent.decide(write, { nonce }))).toEqual(lost);
    expect((await agent.decide(write)).decision).toBe("pending");
  });

  test("the first retry runs after a restart between approval and retry", async () => {
    const { host, owner, agent } = await world();
    await owner.approve(await agent.hold(write));
    await host.restart();
    expect((await agent.decide(write)).decision).toBe("allow");
    await host.restart();
    expect((await agent.decide(write)).decision).toBe("pending");
  });

  test.each(["closes its poll", "cancels its frame", "drops its socket"])(
    "a caller that %s never claims",
    async (how) => {
      const { owner, agent } = await world();
      const id = await agent.hold(write);
      const isWaiting = async () => (await owner.request(id)).callerWaiting;
      const leaving = new AbortController();
      const stream = await TestStream.open(agent);
      onTestFinished(() => stream.close());
      if (how === "closes its poll") agent.decide(write, { waitSeconds: 25 }, leaving.signal).catch(() => {});
      else stream.decide(write, { waitSeconds: 25 }, 7);
      await expect.poll(isWaiting).toBe(true);
      leaving.abort();
      if (how === "cancels its frame") stream.cancel(7);
      else stream.close();
      await expect.poll(isWaiting).toBe(false);
      await owner.approve(id);
      expect((await owner.request(id)).state).toBe("approved");
      expect((await agent.decide(write)).decision).toBe("allow");
    },
  );
});

test("law 3: a large call that is cancelled while it waits its turn never claims", async () => {
  const { owner, agent } = await world();
  const large = (n) => call("write", { n, text: "x".repeat(2_000_000) });
  const id = await agent.hold(large(1));
  await owner.approve(id);
  await agent.decide(call("read"));
  const stream = await TestStream.open(agent);
  onTestFinished(() => stream.close());
  const frames = [stream.decide(large(0), {}, 0), stream.decide(call("read", { text: "x".repeat(300_000) }), {}, 2)];
  frames.push(stream.decide(large(1), {}, 1));
  stream.cancel(1);
  expect((await Promise.all(frames)).map(({ answer }) => answer.decision)).toEqual(["pending", "allow", "pending"]);
  expect((await owner.request(id)).state).toBe("approved");
});

describe("law 4: only a passkey widens", () => {
  test("no kind of statement is carried out without a user-verified signature over that very text", async () => {
    const { host, owner, agent } = await world();
    const colleague = await owner.invite("Colleague", admin);
    const link = await owner.post("/v1/links", { kind: "device" });
    await new TestPerson(host.url).enrol(link.url);
    const requestIds = [await agent.hold(write)];
    await owner.post("/v1/freeze");
    const impostor = Object.assign(new SoftwareAuthenticator(), { id: owner.authenticator.id });
    for (const input of [
      { type: "mandate", agentId: agent.id, mandate: mandateWith() },
      { type: "approval", requestIds },
      { type: "passkey", linkId: link.id },
      { type: "role", personId: colleague.id, grant: { role: "auditor", agentIds: [] } },
      { type: "unfreeze" },
    ]) {
      const [draft, twin] = [await owner.draft(input), await owner.draft(input)];
      const { challenge } = draft.options;
      expect(challenge).toBe(challengeOf(draft.statement));
      const size = host.service.log.head.size;
      for (const response of [
        {},
        owner.authenticator.get(twin.options.challenge, host.url),
        owner.authenticator.get(challenge, host.url, { userVerified: false }),
        owner.authenticator.get(challenge, host.url, { crossOrigin: true }),
        owner.authenticator.get(challenge, host.url, { rpId: "example.test" }),
        owner.authenticator.get(challenge, "http://localhost:1"),
        colleague.authenticator.get(challenge, host.url),
        new SoftwareAuthenticator().get(challenge, host.url),
        impostor.get(challenge, host.url),
      ]) {
        await expect(owner.post(`/v1/statements/${draft.id}/signature`, { response })).rejects.toEqual(
          refusal("passkey_refused"),
        );
      }
      expect(host.service.log.head.size).toBe(size);
      const { index } = await owner.signDraft(draft);
      expect(entriesOf(host)[index]).toMatchObject({ type: "statement", statement: draft.statement });
    }
  });

  test("a statement is signed once, and only while it is fresh", async () => {
    const { host, owner, agent } = await world();
    const draft = await owner.draft({ type: "approval", requestIds: [await agent.hold(write)] });
    const results = await Promise.allSettled([owner.signDraft(draft), owner.signDraft(draft)]);
    expect(results.map(({ reason }) => reason?.code).sort()).toEqual(["statement_expired", undefined]);
    const late = await owner.draft({ type: "mandate", agentId: agent.id, mandate: mandateWith() });
    host.advance(HOUR);
    await expect(owner.signDraft(late)).rejects.toEqual(refusal("statement_expired"));
  });

  test("fetching an approval link decides nothing and shows nothing", async () => {
    const { owner, agent } = await world();
    const { request } = await agent.decide(call("write", { text: "only-for-the-owner" }));
    await fetch(request.url, { method: "HEAD" });
    expect(await (await fetch(request.url)).text()).not.toContain("only-for-the-owner");
    expect((await agent.send("GET", `/v1/requests/${request.id}`)).status).toBe(401);
    expect((await owner.request(request.id)).state).toBe("pending");
  });
});

describe("law 5: no answer before it is durable", () => {
  test("the database is in WAL mode with full sync, and another reader finds each answer's entry", async () => {
    const { host, agent } = await world();
    const { $client } = host.service.db;
    expect([$client.pragma("journal_mode", { simple: true }), $client.pragma("synchronous", { simple: true })]).toEqual(
      ["wal", 2],
    );
    const reader = openSqlite(join(host.dataDir, "sayso.db"), { readonly: true });
    onTestFinished(() => reader.close());
    const stored = reader.prepare("SELECT count(*) FROM entries WHERE instr(body, ?)").pluck();
    const found = Array.from({ length: 100 }, newNonce).map(async (nonce) => {
      await agent.decide(call("read"), { nonce });
      return stored.get(nonce);
    });
    expect(await Promise.all(found)).toEqual(Array(100).fill(1));
  });

  test("a claim whose checkpoint cannot be written is not answered, and does not use the approval", async () => {
    const { host, owner, agent } = await world();
    await owner.approve(await agent.hold(write));
    host.service.logger.level = "silent";
    const { $client } = host.service.db;
    $client.exec("CREATE TEMP TRIGGER broken BEFORE INSERT ON checkpoint BEGIN SELECT raise(FAIL, 'broken'); END");
    const before = entriesOf(host);
    await expect(agent.decide(write)).rejects.toMatchObject({ status: 500 });
    expect(entriesOf(host)).toEqual(before);
    $client.exec("DROP TRIGGER broken");
    expect(await entryOf(host, await agent.decide(write))).toMatchObject({ verdict: "allow", cause: "approval" });
  });

  test("a used approval stays used when the process is killed", async () => {
    const host = await ServiceProcess.launch();
    onTestFinished(() => host.stop());
    const owner = await host.enrolOwner();
    const agent = await owner.createAgent("Agent");
    await owner.approve(await agent.hold(write));
    expect((await agent.decide(write)).decision).toBe("allow");
    await host.restart("SIGKILL");
    expect((await agent.decide(write)).decision).toBe("pending");
  });
});

describe("law 6: a hold never hangs", () => {
  test("a wait ends at its deadline with the link", async () => {
    const { host, agent } = await world();
    const { decision, request, receipt } = await agent.decide(write, { waitSeconds: 0.05 });
    expect({ decision, receipt, url: request.url }).toEqual({
      decision: "pending",
      url: `${host.url}/requests/${request.id}`,
    });
  });

  test("held calls block no other frame, and each gets its own answer", async () => {
    const { owner, agent } = await world();
    const stream = await TestStream.open(agent);
    onTestFinished(() => stream.close());
    const calls = [1, 2, 3].map((n) => call("write", { n }));
    const ids = await Promise.all(calls.map((each) => agent.hold(each)));
    const frames = calls.map((each, id) => stream.decide(each, { waitSeconds: 25 }, id));
    expect((await stream.decide(call("read"), {}, 9)).answer.decision).toBe("allow");
    await owner.approve(ids[2]);
    await owner.deny(ids[0]);
    stream.cancel(1);
    expect((await Promise.all(frames)).map(({ answer }) => answer.decision)).toEqual(["deny", "pending", "allow"]);
  });

  test("a waiter is answered when the service stops, and goes on waiting after it starts", async () => {
    const { host, owner, agent } = await world();
    const nonce = newNonce();
    const { id, answer } = await waiting(owner, agent, write, { nonce });
    await host.restart();
    expect((await answer).decision).toBe("pending");
    const again = agent.decide(write, { nonce, waitSeconds: 25 });
    await owner.approve(id);
    expect((await again).decision).toBe("allow");
  });

  test("a waiter hears when its request expires", async () => {
    const { host, owner, agent } = await world();
    const { answer } = await waiting(owner, agent, write);
    host.advance(24 * HOUR);
    expect(await answer).toMatchObject({ decision: "deny", cause: "request_expired" });
  });
});
