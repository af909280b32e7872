import { once } from "node:events";
import { fingerprintOf, parseAgentKey } from "@sayso/protocol";
import { SoftwareAuthenticator, TestAgent, TestPerson } from "@sayso/testkit";
import { describe, expect, test } from "vitest";
import { WebSocket } from "ws";
import { issueHostLink } from "../src/core/authority/links.ts";
import { admin, approverOf, call, DAY, emptyWorld, entryOf, HOUR, mandateWith, refusal, world } from "./world.ts";

async function liveSocket({ url, cookie, origin }) {
  const socket = new WebSocket(`${url.replace("http", "ws")}/v1/events`, { headers: { cookie, origin } });
  const topics = [];
  socket.on("message", (frame) => topics.push(...(JSON.parse(String(frame)).topics ?? [])));
  await once(socket, "open");
  return { socket, topics };
}

describe("founding", () => {
  test.each(["ES256", "EdDSA", "RS256"])("an %s passkey founds the service, signs in and signs", async (algorithm) => {
    const host = await emptyWorld();
    const owner = await new TestPerson(host.url, new SoftwareAuthenticator(algorithm)).enrol(host.server.setupLink);
    await owner.delete("/v1/session");
    await expect(owner.get("/v1/session")).rejects.toEqual(refusal("sign_in_required"));
    await owner.signIn();
    const agent = await owner.createAgent("Agent", mandateWith());
    const { root, fingerprint } = await owner.get("/v1/trust");
    expect(root.passkey).toMatchObject({ algorithm, publicKey: owner.authenticator.publicKey });
    expect([fingerprint, parseAgentKey(agent.key).fingerprint]).toEqual([fingerprintOf(root), fingerprintOf(root)]);
  });

  test("the link works once, even in a race, and only until the next start", async () => {
    const host = await emptyWorld();
    const old = host.server.setupLink;
    await host.restart();
    await expect(new TestPerson(host.url).enrol(old)).rejects.toEqual(refusal("invalid_link"));
    const results = await Promise.allSettled([host.enrolOwner(), host.enrolOwner()]);
    expect(results.map(({ reason }) => reason?.code).sort()).toEqual(["invalid_link", undefined]);
    await host.restart();
    expect(host.server.setupLink).toBeUndefined();
  });

  test.each([{ userVerified: false }, { crossOrigin: true }, { rpId: "example.test" }])(
    "a passkey made with %j is refused, and the link stays good",
    async (quirks) => {
      const host = await emptyWorld();
      await expect(new TestPerson(host.url).enrol(host.server.setupLink, "Owner", quirks)).rejects.toEqual(
        refusal("passkey_refused"),
      );
      expect((await (await host.enrolOwner()).get("/v1/session")).person.grant.role).toBe("admin");
    },
  );
});

describe("signing in", () => {
  test("a counter that stays 0 is fine, and a replayed assertion is not", async () => {
    const { host, owner } = await world();
    const { challenge } = await owner.post("/v1/sessions/options");
    const response = owner.authenticator.get(challenge, host.url);
    const reply = await owner.send("POST", "/v1/sessions", { response });
    expect(reply.headers.get("set-cookie")).toMatch(/HttpOnly; SameSite=Strict/);
    await expect(owner.post("/v1/sessions", { response })).rejects.toEqual(refusal("passkey_refused"));
    await expect(owner.signIn({ userVerified: false })).rejects.toEqual(refusal("passkey_refused"));
  });

  test("lasts while it is used, and ends after 30 idle days", async () => {
    const { host, owner } = await world();
    for (const _visit of [1, 2]) {
      host.advance(20 * DAY);
      await owner.get("/v1/session");
      await host.service.writer.write(() => {});
    }
    host.advance(30 * DAY);
    await expect(owner.get("/v1/session")).rejects.toEqual(refusal("sign_in_required"));
  });
});

describe("a later passkey", () => {
  test("can do nothing until it is endorsed", async () => {
    const { host, owner } = await world();
    const link = await owner.post("/v1/links", { kind: "device" });
    const phone = await new TestPerson(host.url).enrol(link.url);
    await expect(phone.get("/v1/session")).rejects.toEqual(refusal("awaiting_endorsement"));
    await expect(phone.signIn()).rejects.toEqual(refusal("passkey_refused"));
    await expect(new TestPerson(host.url).enrol(link.url)).rejects.toEqual(refusal("invalid_link"));
    await owner.sign({ type: "passkey", linkId: link.id });
    expect((await phone.get("/v1/session")).person).toMatchObject({ id: owner.id, passkeys: [{}, {}] });
  });

  test("cannot take over the id of a known one", async () => {
    const { host, owner } = await world();
    const link = await owner.post("/v1/links", { kind: "invitation", name: "Guest", grant: admin });
    const twin = Object.assign(new SoftwareAuthenticator(), { id: owner.authenticator.id });
    await expect(new TestPerson(host.url, twin).enrol(link.url)).rejects.toEqual(refusal("passkey_refused"));
  });

  test("is endorsed from localhost after a move to HTTPS, with keys and mandates intact", async () => {
    const { host, owner, agent } = await world();
    const publicUrl = "https://sayso.example.test";
    host.env.SAYSO_PUBLIC_URL = publicUrl;
    await host.restart();
    const link = await owner.post("/v1/links", { kind: "device" });
    const phone = await new TestPerson(host.url, undefined, publicUrl).enrol(link.url);
    await owner.sign({ type: "passkey", linkId: link.id });
    await phone.approve(await agent.hold(call("write")));
    expect([(await agent.decide(call("write"))).decision, (await agent.decide(call("read"))).decision]).toEqual([
      "allow",
      "allow",
    ]);
    await expect(new TestPerson(host.url, owner.authenticator, publicUrl).signIn()).rejects.toEqual(
      refusal("passkey_refused"),
    );
  });

  test("lets the first be removed, with its sign-ins and unused approvals; the last is protected", async () => {
    const { host, owner, agent } = await world();
    await expect(owner.delete(`/v1/passkeys/${owner.authenticator.id}`)).rejects.toEqual(refusal("last_passkey"));
    const link = await owner.post("/v1/links", { kind: "device" });
    const phone = await new TestPerson(host.url).enrol(link.url);
    await owner.sign({ type: "passkey", linkId: link.id });
    await owner.approve(await agent.hold(call("write")));
    await phone.delete(`/v1/passkeys/${owner.authenticator.id}`);
    await expect(owner.get("/v1/session")).rejects.toEqual(refusal("sign_in_required"));
    expect((await agent.decide(call("write"))).decision).toBe("pending");
  });
});

describe("a team", () => {
  test("always keeps an admin", async () => {
    const { owner } = await world();
    await expect(owner.delete(`/v1/people/${owner.id}`)).rejects.toEqual(refusal("last_admin"));
    await expect(owner.draft({ type: "role", personId: owner.id, grant: approverOf() })).rejects.toEqual(
      refusal("last_admin"),
    );
  });

  test("an invitation expires, and can be cancelled", async () => {
    const { host, owner } = await world();
    const invite = () => owner.post("/v1/links", { kind: "invitation", name: "Guest", grant: admin });
    const [cancelled, old] = [await invite(), await invite()];
    await owner.delete(`/v1/links/${cancelled.id}`);
    await expect(new TestPerson(host.url).enrol(cancelled.url)).rejects.toEqual(refusal("invalid_link"));
    host.advance(7 * DAY);
    await expect(new TestPerson(host.url).enrol(old.url)).rejects.toEqual(refusal("invalid_link"));
  });

  test("removing a person ends their sign-ins and sockets at once", async () => {
    const { owner, agent } = await world();
    const colleague = await owner.invite("Colleague", approverOf(agent));
    const { socket, topics } = await liveSocket(colleague);
    await agent.hold(call("write"));
    await expect.poll(() => topics).toContain("requests");
    const closed = once(socket, "close");
    await owner.delete(`/v1/people/${colleague.id}`);
    expect((await closed)[0]).toBe(1008);
    await expect(colleague.pending()).rejects.toEqual(refusal("sign_in_required"));
    await expect(colleague.signIn()).rejects.toEqual(refusal("passkey_refused"));
  });

  test("a draft cannot be signed once its right is gone", async () => {
    const { owner, agent } = await world();
    const colleague = await owner.invite("Colleague", admin);
    const draft = await colleague.draft({ type: "mandate", agentId: agent.id, mandate: mandateWith() });
    await owner.sign({ type: "role", personId: colleague.id, grant: approverOf(agent) });
    await expect(colleague.signDraft(draft)).rejects.toEqual(refusal("forbidden"));
  });
});

describe("recovery", () => {
  test("starts a new root: old people, keys, mandates and approvals end, and old receipts still verify", async () => {
    const { host, owner, agent } = await world();
    const earlier = await agent.decide(call("read"));
    await owner.approve(await agent.hold(call("write")));
    const recovered = await new TestPerson(host.url).enrol(await issueHostLink(host.service, "recovery"));
    await expect(owner.get("/v1/session")).rejects.toEqual(refusal("sign_in_required"));
    await expect(agent.decide(call("read"))).rejects.toEqual(refusal("invalid_key"));
    expect(await recovered.get(`/v1/agents/${agent.id}`)).toMatchObject({ needsKey: true, mandate: null });
    const renewed = new TestAgent(host.url, agent.id, (await recovered.post(`/v1/agents/${agent.id}/key`)).key);
    expect(parseAgentKey(renewed.key).fingerprint).not.toBe(parseAgentKey(agent.key).fingerprint);
    for (const tool of ["read", "write"]) expect((await renewed.decide(call(tool))).decision).toBe("pending");
    expect((await entryOf(host, earlier)).verdict).toBe("allow");
  });

  test("changes nothing until its link is used, within the hour", async () => {
    const { host, agent } = await world();
    const link = await issueHostLink(host.service, "recovery");
    host.advance(HOUR);
    await expect(new TestPerson(host.url).enrol(link)).rejects.toEqual(refusal("invalid_link"));
    expect((await agent.decide(call("read"))).decision).toBe("allow");
  });
});
