import { PushSubscriber } from "@sayso/server/testing";
import { TestPerson } from "@sayso/testkit";
import { expect, test } from "vitest";
import { setScene } from "./scene.ts";

test("every notification route, for every role", async () => {
  const { agent, owner, receiver, sayso, subscribe } = await setScene();
  const approver = await owner.invite("Approver", { role: "approver", agentIds: [agent.id] });
  const auditor = await owner.invite("Auditor", { role: "auditor", agentIds: [] });
  const channel = { kind: "slack", label: "Slack", url: `${receiver.url}/slack` };

  async function statuses(caller) {
    const channelId = (await owner.post("/v1/channels", channel)).id;
    const deviceId = (await subscribe(caller === approver ? approver : owner)).id;
    const device = { label: "Phone", ...new PushSubscriber(receiver, "").subscription };
    const found = { devices: [], channels: [] };
    for (const [kind, body, id] of [
      ["devices", device, deviceId],
      ["channels", channel, channelId],
    ]) {
      for (const request of [
        ["GET", `/v1/${kind}`],
        ["POST", `/v1/${kind}`, body],
        ["POST", `/v1/${kind}/${id}/test`],
        ["DELETE", `/v1/${kind}/${id}`],
      ]) {
        found[kind].push((await caller.send(...request)).status);
      }
    }
    return { key: (await caller.send("GET", "/v1/push-key")).status, ...found };
  }

  const allowed = [200, 200, 200, 204];
  const forbidden = [403, 403, 403, 403];
  const unknown = [401, 401, 401, 401];
  expect(await statuses(owner)).toEqual({ key: 200, devices: allowed, channels: allowed });
  expect(await statuses(approver)).toEqual({ key: 200, devices: allowed, channels: forbidden });
  expect(await statuses(auditor)).toEqual({ key: 403, devices: forbidden, channels: forbidden });
  expect(await statuses(new TestPerson(sayso.url))).toEqual({ key: 401, devices: unknown, channels: unknown });
  expect(await statuses(agent)).toEqual({ key: 401, devices: [401, 403, 403, 403], channels: [401, 403, 403, 403] });
});

test("a device is its owner's alone, even to an admin", async () => {
  const { owner, receiver, subscribe } = await setScene();
  const approver = await owner.invite("Approver", { role: "approver", agentIds: [] });
  const { id } = await subscribe(approver);
  await owner.post("/v1/devices", { label: "Mine", ...new PushSubscriber(receiver, "").subscription, replaces: id });
  expect((await owner.get("/v1/devices")).items).toMatchObject([{ label: "Mine" }]);
  for (const kind of ["devices", "channels"]) {
    await expect(owner.post(`/v1/${kind}/${id}/test`)).rejects.toMatchObject({ code: "not_found" });
    await expect(owner.delete(`/v1/${kind}/${id}`)).rejects.toMatchObject({ code: "not_found" });
  }
  expect((await approver.get("/v1/devices")).items).toMatchObject([{ id }]);
});

test("the test button sends at once and gives the receiver's answer", async () => {
  const { owner, receiver, subscribe } = await setScene();
  const phone = await subscribe();
  expect((await owner.post(`/v1/devices/${phone.id}/test`)).delivery.state).toBe("delivered");
  expect(phone.messages).toMatchObject([{ title: "Sayso works here", path: "/settings" }]);
  receiver.answers.set(phone.path, (response) => response.writeHead(403).end());
  expect((await owner.post(`/v1/devices/${phone.id}/test`)).delivery).toMatchObject({
    state: "failing",
    problem: "The push service answered 403.",
  });
});

test("subscribing again replaces the device, and there is a limit", async () => {
  const { owner, receiver, subscribe } = await setScene();
  const phone = await subscribe();
  const again = await owner.post("/v1/devices", { label: "Again", ...phone.subscription });
  for (let count = 1; count < 20; count++) await subscribe();
  await expect(subscribe()).rejects.toMatchObject({ code: "conflict" });
  await owner.post("/v1/devices", {
    label: "Renewed",
    ...new PushSubscriber(receiver, "").subscription,
    replaces: again.id,
  });
  const labels = (await owner.get("/v1/devices")).items.map(({ label }) => label);
  expect(labels).toEqual([...Array(19).fill("Phone"), "Renewed"]);
});

test("bad addresses and keys are refused with their cause", async () => {
  const { owner, receiver } = await setScene();
  const { endpoint, keys } = new PushSubscriber(receiver, "").subscription;
  const offTheCurve = Buffer.alloc(65, 4).toString("base64url");
  for (const [path, body, message] of [
    ["devices", { endpoint: `${receiver.url}/push`, keys }, /invalid_address.*HTTPS/],
    ["devices", { endpoint: `${receiver.url.replace("http", "https")}/push`, keys }, /invalid_address.*public/],
    ["devices", { endpoint, keys: { ...keys, auth: "short" } }, /invalid_input/],
    ["devices", { endpoint, keys: { ...keys, p256dh: offTheCurve } }, /invalid_input/],
    ["channels", { kind: "slack", url: "hooks.example/a" }, /invalid_address.*whole URL/],
    ["channels", { kind: "slack", url: "ftp://hooks.example/a" }, /invalid_address.*https/],
    ["channels", { kind: "slack", url: receiver.url, token: "tk_1" }, /invalid_input.*ntfy/],
    ["channels", { kind: "ntfy", url: receiver.url }, /invalid_address.*topic/],
    ["channels", { kind: "ntfy", url: `${receiver.url}/topic`, token: "a\r\nX: 1" }, /invalid_input/],
  ]) {
    await expect(owner.post(`/v1/${path}`, { label: "Bad", ...body })).rejects.toThrow(message);
  }
  expect(receiver.connections).toBe(0);
});
