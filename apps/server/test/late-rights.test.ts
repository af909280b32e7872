import { once } from "node:events";
import { request } from "node:http";
import { expect, test } from "vitest";
import { admin, approverOf, call, entriesOf, world } from "./world.ts";

/** Sends a request's headers, and resolves once they are checked. The function that it gives sends the body. */
async function begin(host, person, method, path) {
  const headers = { origin: person.origin, cookie: person.cookie, "content-type": "application/json" };
  const upload = request(host.url + path, {
    method,
    headers: { ...headers, "content-length": 2, expect: "100-continue" },
  });
  await once(upload, "continue");
  await person.get("/v1/session");
  return async () => {
    const [response] = await once(upload.end("{}"), "response");
    return response.resume().statusCode;
  };
}

test.each([
  ["is removed", (owner, { id }) => owner.delete(`/v1/people/${id}`), 401],
  [
    "is made an auditor",
    (owner, { id }) => owner.sign({ type: "role", personId: id, grant: { role: "auditor", agentIds: [] } }),
    403,
  ],
])("an admin who %s while their requests are under way changes nothing", async (_how, narrow, status) => {
  const { host, owner, agent } = await world();
  const leaver = await owner.invite("Leaver", admin);
  const approver = await owner.invite("Approver", approverOf(agent));
  const channel = await owner.post("/v1/channels", { kind: "slack", label: "Team", url: `${host.url}/unused` });
  const routes = [
    ["POST", `/v1/agents/${agent.id}/key`],
    ["POST", `/v1/agents/${agent.id}/mandate/revoke`],
    ["POST", `/v1/agents/${agent.id}/revoke`],
    ["POST", "/v1/freeze"],
    ["DELETE", `/v1/people/${approver.id}`],
    ["DELETE", `/v1/channels/${channel.id}`],
  ];
  const uploads = await Promise.all(routes.map(([method, path]) => begin(host, leaver, method, path)));
  await narrow(owner, leaver);
  const before = entriesOf(host);
  expect(await Promise.all(uploads.map((finish) => finish()))).toEqual(routes.map(() => status));
  expect(entriesOf(host)).toEqual(before);
  expect((await agent.decide(call("read"))).decision).toBe("allow");
});
