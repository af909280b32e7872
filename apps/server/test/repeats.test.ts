import { randomToken, sha256Hex } from "@sayso/protocol";
import { send, TestAgent, TestPerson } from "@sayso/testkit";
import { expect, test } from "vitest";
import { admin, call, emptyWorld, entriesOf, refusal, world } from "./world.ts";

function keyed(person, key, method, path, body) {
  return send(
    method,
    person.url + path,
    { origin: person.origin, cookie: person.cookie, "idempotency-key": key },
    body,
  );
}

/** Twice at once, and once more afterwards. */
async function thrice(person, method, path, body) {
  const key = randomToken();
  const once = () => keyed(person, key, method, path, body);
  const replies = [...(await Promise.all([once(), once()])), await once()];
  expect(replies[0].status).toBeLessThan(300);
  expect(new Set(replies.map(({ status, text, headers }) => status + text + headers.get("set-cookie"))).size).toBe(1);
  return replies[0];
}

test("a change that is repeated with its key is made once, and each try gets its answer", async () => {
  const { host, owner, agent } = await world();
  const [denied, approved] = [await agent.hold(call("a")), await agent.hold(call("b"))];
  const draft = await owner.draft({ type: "approval", requestIds: [approved] });
  const response = owner.authenticator.get(draft.options.challenge, owner.origin);
  const before = entriesOf(host).length;

  await thrice(owner, "POST", "/v1/agents", { name: "New" });
  const { key } = (await thrice(owner, "POST", `/v1/agents/${agent.id}/key`, {})).body;
  const link = (await thrice(owner, "POST", "/v1/links", { kind: "invitation", name: "Guest", grant: admin })).body;
  await thrice(owner, "DELETE", `/v1/links/${link.id}`);
  await thrice(owner, "POST", `/v1/requests/${denied}/deny`, {});
  await thrice(owner, "POST", `/v1/statements/${draft.id}/signature`, { response });

  expect(entriesOf(host).length - before).toBe(6);
  expect((await new TestAgent(host.url, agent.id, key).decide(call("read"))).decision).toBe("allow");
});

test("an answer is repeated only to its own sign-in and request, and never in place of a freeze", async () => {
  const { owner, agent } = await world();
  const other = await owner.invite("Other", admin);
  const path = `/v1/agents/${agent.id}/key`;
  const { body } = await keyed(owner, "k", "POST", path, {});
  const newer = (await keyed(other, "k", "POST", path, {})).body;
  expect(newer.key).not.toBe(body.key);
  const names = await Promise.all(["A", "B"].map((name) => keyed(owner, "k", "POST", "/v1/agents", { name })));
  expect(names[0].body.id).not.toBe(names[1].body.id);

  await keyed(owner, "k", "POST", "/v1/freeze", {});
  await other.sign({ type: "unfreeze" });
  await keyed(owner, "k", "POST", "/v1/freeze", {});
  expect((await owner.get("/v1/session")).allFrozen).toBe(true);

  await owner.delete(`/v1/people/${other.id}`);
  expect((await keyed(other, "k", "POST", path, {})).status).toBe(401);
});

test("a repeated enrolment gets the cookie again", async () => {
  const host = await emptyWorld();
  const owner = new TestPerson(host.url);
  const token = new URL(host.server.setupLink).hash.slice(1);
  const { challenge } = await owner.post("/v1/enrolments/options", { token, name: "Owner" });
  const response = owner.authenticator.create(challenge, owner.origin);
  const { headers } = await thrice(owner, "POST", "/v1/enrolments", { token, name: "Owner", response });
  owner.cookie = headers.get("set-cookie").split(";")[0];
  expect((await owner.get("/v1/session")).person.name).toBe("Owner");
});

test("after a restart, the log says whether a statement was signed", async () => {
  const { host, owner, agent } = await world();
  const input = { type: "approval", requestIds: [await agent.hold(call("a"))] };
  const [left, draft] = [await owner.draft(input), await owner.draft(input)];
  const signed = await owner.signDraft(draft);
  await host.restart();
  expect(await owner.get(`/v1/statements/${sha256Hex(draft.statement)}`)).toEqual(signed);
  await expect(owner.get(`/v1/statements/${sha256Hex(left.statement)}`)).rejects.toEqual(refusal("not_found"));
});
