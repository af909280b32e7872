import { tokenScopeSchema } from "@sayso/protocol";
import { send, TestPerson } from "@sayso/testkit";
import { expect, test } from "vitest";
import { admin, approverOf, call, mandateWith, refusal, world } from "./world.ts";

const ADMIN = ["admin"];
const DECIDER = [...ADMIN, "approver"];
const PERSON = [...DECIDER, "auditor"];
const READER = ["admin", "auditor"];
const AGENT = ["agent"];
const SCOPES = tokenScopeSchema.options;
const ANYONE = [...PERSON, "agent", "stranger", ...SCOPES];

/** Written out here, not read from the routes, so that a new or widened route fails until it is listed. */
const ADMITTED = {
  "GET /healthz": ANYONE,
  "GET /readyz": ANYONE,
  "GET /openapi.json": ANYONE,
  "GET /mandate.schema.json": ANYONE,
  "GET /v1/audit/feed": [...READER, "audit"],
  "GET /v1/trust": ANYONE,
  "GET /v1/checkpoint": ANYONE,
  "POST /v1/checkpoint": ANYONE,
  "GET /v1/consistency": ANYONE,
  "POST /v1/enrolments/preview": ANYONE,
  "POST /v1/enrolments/options": ANYONE,
  "POST /v1/enrolments": ANYONE,
  "POST /v1/sessions/options": ANYONE,
  "POST /v1/sessions": ANYONE,
  "POST /v1/decisions": AGENT,
  "GET /v1/stream": AGENT,
  "POST /v1/outcomes": AGENT,
  "GET /v1/agent": AGENT,
  "PUT /v1/runs/{id}": AGENT,
  "GET /v1/evidence/{hash}": AGENT,
  "GET /v1/session": PERSON,
  "GET /v1/events": PERSON,
  "GET /v1/people": PERSON,
  "DELETE /v1/people/{id}": ADMIN,
  "DELETE /v1/passkeys/{id}": PERSON,
  "GET /v1/links": PERSON,
  "POST /v1/links": PERSON,
  "DELETE /v1/links/{id}": PERSON,
  "GET /v1/agents": [...PERSON, ...SCOPES],
  "POST /v1/agents": [...ADMIN, "create-agents"],
  "GET /v1/agents/{id}": PERSON,
  "POST /v1/agents/{id}/key": ADMIN,
  "POST /v1/agents/{id}/revoke": ADMIN,
  "GET /v1/agents/{id}/mandates": PERSON,
  "POST /v1/agents/{id}/mandate/revoke": ADMIN,
  "POST /v1/freeze": [...DECIDER, "freeze"],
  "GET /v1/agents/{id}/mandate": [...PERSON, "audit", "propose"],
  "GET /v1/labels/{label}": [...READER, "audit", "propose"],
  "POST /v1/labels/{label}/agents": ADMIN,
  "GET /v1/proposals": [...READER, "audit", "propose"],
  "POST /v1/proposals": [...ADMIN, "propose"],
  "GET /v1/proposals/{id}": [...READER, "audit", "propose"],
  "POST /v1/proposals/{id}/decline": ADMIN,
  "GET /v1/tokens": READER,
  "POST /v1/tokens/{id}/revoke": ADMIN,
  "GET /v1/requests": PERSON,
  "GET /v1/requests/{id}": PERSON,
  "POST /v1/requests/{id}/deny": DECIDER,
  "POST /v1/requests/{id}/respond": DECIDER,
  "GET /v1/runs": PERSON,
  "GET /v1/runs/{id}": PERSON,
  "POST /v1/runs/{id}/stop": DECIDER,
  "POST /v1/statements": PERSON,
  "POST /v1/statements/{id}/signature": PERSON,
  "GET /v1/statements/{hash}": PERSON,
  "GET /v1/audit/decisions": [...PERSON, "audit"],
  "GET /v1/audit/decisions.csv": [...PERSON, "audit"],
  "GET /v1/audit/decisions/{index}": [...PERSON, "audit"],
  "GET /v1/audit/decisions/{index}/evidence": [...PERSON, "audit"],
  "GET /v1/audit/changes": [...READER, "audit"],
  "GET /v1/audit/restore": [...PERSON, "audit"],
  "GET /v1/log/export": [...READER, "audit"],
  "GET /v1/retention": PERSON,
  "PUT /v1/retention": ADMIN,
  "POST /v1/erasures": ADMIN,
  "GET /v1/erasures/copies": ADMIN,
  "POST /v1/agents/{id}/backtest": ADMIN,
  "POST /v1/agents/{id}/suggestions": ADMIN,
  "GET /v1/agents/{id}/suggestions": ADMIN,
  "POST /v1/backtest": ADMIN,
  "GET /v1/overview/agents": PERSON,
  "GET /v1/overview": PERSON,
  "GET /v1/push-key": DECIDER,
  "GET /v1/devices": DECIDER,
  "POST /v1/devices": DECIDER,
  "POST /v1/devices/{id}/test": DECIDER,
  "DELETE /v1/devices/{id}": DECIDER,
  "GET /v1/channels": ADMIN,
  "POST /v1/channels": ADMIN,
  "POST /v1/channels/{id}/test": ADMIN,
  "DELETE /v1/channels/{id}": ADMIN,
  // Last, since it signs everyone out.
  "DELETE /v1/session": ANYONE,
};

async function team() {
  const { host, owner, agent } = await world();
  const other = await owner.createAgent("Other");
  const approver = await owner.invite("Approver", approverOf(agent));
  const auditor = await owner.invite("Auditor", { role: "auditor", agentIds: [] });
  return { host, owner, agent, other, approver, auditor };
}

test("law 4: every route admits exactly the roles and token scopes listed here", async () => {
  const { host, owner, agent, approver, auditor } = await team();
  const { paths } = await owner.get("/openapi.json");
  const routes = Object.entries(paths).flatMap(([path, methods]) =>
    Object.keys(methods).map((method) => `${method.toUpperCase()} ${path}`),
  );
  expect(routes.sort()).toEqual(Object.keys(ADMITTED).sort());
  const callers = {
    admin: { cookie: owner.cookie },
    approver: { cookie: approver.cookie },
    auditor: { cookie: auditor.cookie },
    agent: { authorization: `Bearer ${agent.key}` },
    stranger: {},
  };
  for (const scope of SCOPES)
    callers[scope] = { authorization: `Bearer ${(await owner.makeToken(scope, scope)).token}` };
  const admitted = {};
  for (const route of Object.keys(ADMITTED)) {
    const [method, path] = route.split(" ");
    admitted[route] = [];
    for (const [name, headers] of Object.entries(callers)) {
      // A body that no route takes, so that an admitted caller changes nothing.
      const body = ["POST", "PUT", "PATCH"].includes(method) ? [] : undefined;
      const { status } = await send(
        method,
        host.url + path.replace(/\{\w+\}/g, "0"),
        { origin: host.url, ...headers },
        body,
      );
      expect(status, `${route} as ${name}`).toBeLessThan(500);
      if (status !== 401 && status !== 403) admitted[route].push(name);
    }
  }
  expect(admitted).toEqual(ADMITTED);
});

test("each role drafts only its own kinds of statement", async () => {
  const { owner, agent, approver, auditor } = await team();
  const requestIds = [await agent.hold(call("write"))];
  await owner.post("/v1/freeze", { agentId: agent.id });
  await owner.post("/v1/freeze");
  for (const [input, expected] of [
    [{ type: "mandate", agentId: agent.id, mandate: mandateWith() }, [200, 403, 403]],
    [{ type: "approval", requestIds }, [200, 200, 403]],
    [{ type: "role", personId: auditor.id, grant: admin }, [200, 403, 403]],
    [{ type: "unfreeze", agentId: agent.id }, [200, 200, 403]],
    [{ type: "unfreeze" }, [200, 403, 403]],
    [
      {
        type: "token",
        name: "CI",
        scopes: ["audit"],
        usableUntil: new Date(Date.now() + 1e7).toISOString(),
        tokenHash: "0".repeat(64),
      },
      [200, 403, 403],
    ],
    [{ type: "restore" }, [409, 403, 403]],
  ]) {
    const replies = await Promise.all(
      [owner, approver, auditor].map((person) => person.send("POST", "/v1/statements", input)),
    );
    expect(
      replies.map(({ status }) => status),
      input.type,
    ).toEqual(expected);
  }
});

test("an approver sees and decides for their own agents alone, and an auditor sees all", async () => {
  const { agent, other, approver, auditor } = await team();
  const [own, foreign] = [await agent.hold(call("write")), await other.hold(call("write"))];
  expect((await approver.get("/v1/agents")).items).toMatchObject([{ id: agent.id }]);
  expect(await approver.pending()).toMatchObject([{ id: own, canDecide: true }]);
  expect((await approver.get(`/v1/requests?agentId=${other.id}`)).items).toEqual([]);
  expect(await auditor.pending()).toMatchObject([{ canDecide: false }, { canDecide: false }]);
  for (const reach of [
    () => approver.request(foreign),
    () => approver.deny(foreign),
    () => approver.approve(own, foreign),
    () => approver.get(`/v1/agents/${other.id}`),
    () => approver.get(`/v1/agents/${other.id}/mandates`),
  ]) {
    await expect(reach()).rejects.toEqual(refusal("not_found"));
  }
  for (const agentId of [other.id, null])
    await expect(approver.post("/v1/freeze", { agentId })).rejects.toEqual(refusal("forbidden"));
});

test("only an admin invites, and nobody touches another's devices", async () => {
  const { host, owner, approver } = await team();
  await expect(approver.post("/v1/links", { kind: "invitation", name: "Guest", grant: admin })).rejects.toEqual(
    refusal("forbidden"),
  );
  await expect(approver.delete(`/v1/passkeys/${owner.authenticator.id}`)).rejects.toEqual(refusal("forbidden"));
  const invitation = await owner.post("/v1/links", { kind: "invitation", name: "Guest", grant: admin });
  const device = await approver.post("/v1/links", { kind: "device" });
  for (const [link, outsider] of [
    [invitation, approver],
    [device, owner],
  ]) {
    await new TestPerson(host.url).enrol(link.url);
    await expect(outsider.draft({ type: "passkey", linkId: link.id })).rejects.toEqual(refusal("not_found"));
    await expect(outsider.delete(`/v1/links/${link.id}`)).rejects.toEqual(refusal("not_found"));
  }
});
