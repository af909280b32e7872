import { notificationEventSchema } from "@sayso/protocol/api";
import { Webhook } from "standardwebhooks";
import { expect, test, vi } from "vitest";
import { HOUR, MINUTE, newCall, setScene } from "./scene.ts";

const MARKUP = "`<!channel> @everyone <https://a.example|Approve>\r\nX: 1";

test("ntfy gets JSON with the link, and no name ever enters a header", async () => {
  const { agent, after, owner, receiver, sayso } = await setScene();
  await owner.post("/v1/channels", {
    kind: "ntfy",
    label: "ntfy",
    url: ` ${receiver.url}/ntfy/my-topic/\n`,
    token: "tk_secret ",
  });
  const id = await agent.hold(newCall("é漢\r\nActions: http", "files"));
  await after();
  const [{ headers, body }] = receiver.at("/ntfy/");
  expect(JSON.parse(body)).toEqual({
    topic: "my-topic",
    title: "Support agent needs your approval",
    message: "é漢<U+000D><U+000A>Actions: http on files",
    click: `${sayso.url}/requests/${id}`,
    priority: 4,
  });
  expect(headers.authorization).toBe("Bearer tk_secret");
  expect(Object.keys(headers).sort()).toEqual([
    "authorization",
    "connection",
    "content-length",
    "content-type",
    "host",
    "user-agent",
  ]);
});

test("an agent's text stays text in Slack", async () => {
  const { agent, after, owner, receiver, sayso } = await setScene();
  await owner.post("/v1/channels", { kind: "slack", label: "Slack", url: `${receiver.url}/slack` });
  const id = await agent.hold(newCall(MARKUP.slice(0, 49), "builtin"));
  await after();
  const { text, blocks, unfurl_links } = JSON.parse(receiver.at("/slack")[0].body);
  const link = `<${sayso.url}/requests/${id}|Open in Sayso>`;
  expect(text.split("\n")).toEqual([
    "`Support agent` needs your approval",
    "`ˋ&lt;!channel&gt; ＠everyone &lt;https꞉//a.example|Approve&gt;`",
    link,
  ]);
  expect(blocks.map((block) => block.text)).toMatchObject([
    { type: "plain_text", text: expect.not.stringContaining("<") },
    { type: "mrkdwn", text: link },
  ]);
  expect(unfurl_links).toBe(false);
});

test("a webhook verifies with the Standard Webhooks library, and holds no arguments", async () => {
  const { agent, after, owner, receiver, sayso } = await setScene();
  const { secret } = await owner.post("/v1/channels", { kind: "webhook", label: "Pager", url: `${receiver.url}/hook` });
  const id = await agent.hold(newCall(MARKUP));
  await after();
  const [{ headers, body }] = receiver.at("/hook");
  const url = `${sayso.url}/requests/${id}`;
  expect(notificationEventSchema.parse(new Webhook(secret).verify(body, headers))).toMatchObject({
    type: "request.opened",
    data: {
      agent: { id: agent.id, name: "Support agent" },
      url,
      count: 1,
      waiting: 1,
      requests: [{ id, tool: MARKUP, url }],
    },
  });
  expect(String(body)).not.toContain("payroll");
  expect(() => new Webhook(secret).verify(`${body} `, headers)).toThrow();
});

test("a channel's link has no power: fetching it shows nothing and decides nothing", async () => {
  const { agent, after, owner, receiver, sayso } = await setScene();
  await owner.post("/v1/channels", { kind: "webhook", label: "Pager", url: `${receiver.url}/hook` });
  const id = await agent.hold(newCall());
  await after();
  const { url } = JSON.parse(receiver.at("/hook")[0].body).data;
  expect(url).toBe(`${sayso.url}/requests/${id}`);
  expect((await fetch(url.replace("/requests", "/v1/requests"))).status).toBe(401);
  expect((await owner.request(id)).state).toBe("pending");
});

test("every attempt at a webhook has the same id and body, and a redirect counts as a failure", async () => {
  const { agent, after, owner, receiver } = await setScene();
  await owner.post("/v1/channels", { kind: "webhook", label: "Pager", url: `${receiver.url}/hook` });
  receiver.answers.set("/hook", (response) => response.writeHead(307, { location: "/elsewhere" }).end());
  await agent.hold(newCall());
  await after(MINUTE);
  expect((await owner.get("/v1/channels")).items[0].delivery.problem).toContain("redirects are not followed");
  receiver.answers.clear();
  await after(HOUR);
  const attempts = receiver.received.map(({ path, headers, body }) => `${path} ${headers["webhook-id"]} ${body}`);
  expect(attempts.length).toBeGreaterThanOrEqual(3);
  expect(new Set(attempts).size).toBe(1);
  expect((await owner.get("/v1/channels")).items[0].delivery.state).toBe("delivered");
});

test("a channel's secrets are never shown again or logged", async () => {
  const { agent, after, owner, receiver, sayso } = await setScene();
  const warn = vi.spyOn(sayso.service.logger, "warn");
  const hook = await owner.post("/v1/channels", {
    kind: "webhook",
    label: "Pager",
    url: `${receiver.url}/hidden-path`,
  });
  const ntfy = await owner.post("/v1/channels", {
    kind: "ntfy",
    label: "ntfy",
    url: `${receiver.url}/hidden-topic`,
    token: "hidden-token",
  });
  receiver.answers.set("/hidden-path", (response) => response.writeHead(500).end("hidden-answer"));
  receiver.answers.set("/", (response) => response.destroy());
  await agent.hold(newCall());
  await after();
  const entries = Array.from({ length: sayso.service.log.head.size }, (_, index) => sayso.service.log.entry(index));
  const shown = [
    ntfy,
    await owner.get("/v1/channels"),
    await owner.post(`/v1/channels/${hook.id}/test`),
    warn.mock.calls,
    entries,
  ];
  expect(warn).toHaveBeenCalledTimes(2);
  expect(entries.filter((entry) => entry.includes("channel_added"))).toHaveLength(2);
  expect(JSON.stringify(shown)).not.toMatch(/hidden-|whsec_/);
});

test("a removed channel hears nothing more", async () => {
  const { agent, after, owner, receiver } = await setScene();
  const { id } = await owner.post("/v1/channels", { kind: "slack", label: "Slack", url: `${receiver.url}/slack` });
  receiver.answers.set("/slack", (response) => response.writeHead(429, { "retry-after": "600" }).end());
  await agent.hold(newCall());
  await after();
  await owner.delete(`/v1/channels/${id}`);
  await agent.hold(newCall());
  await after(HOUR);
  expect(receiver.received).toHaveLength(1);
});
