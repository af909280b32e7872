import { gzipSync } from "node:zlib";
import { randomId } from "@sayso/protocol";
import { expect, test } from "vitest";
import { builtin, NIGHT, pushOf } from "../../src/night.ts";
import { useStage } from "../../src/stage.ts";

const stage = useStage();
const job = (name) => ({ server: "ci", tool: "run", arguments: { job: name } });
const card = (text) => stage.phone.page.getByRole("article").filter({ hasText: text });

test("the approval page loads under 150 kB of compressed script", async ({ annotate }) => {
  const { phone, owner } = stage;
  const agent = await owner.createAgent("Light");
  const run = randomId("run");
  await agent.reportRun(run, NIGHT);
  const id = await agent.hold(builtin("Bash", { command: "git push" }, { bindings: [pushOf()] }), { run });
  const scripts = [];
  const note = (response) => response.request().resourceType() === "script" && scripts.push(response);
  phone.page.on("response", note);
  await phone.open(`/requests/${id}`);
  await phone.button("Approve").tap();
  await phone.sees("Nothing has run yet.");
  await phone.page.waitForLoadState("networkidle");
  phone.page.off("response", note);

  const sum = async (size) => (await Promise.all(scripts.map(size))).reduce((a, b) => a + b);
  const sent = await sum(async (script) => (await script.request().sizes()).responseBodySize);
  const gzipped = await sum(async (script) => gzipSync(await script.body()).length);
  await annotate(`${sent} bytes as sent, ${gzipped} with gzip`);
  expect(Math.max(sent, gzipped)).toBeLessThan(150_000);
});

test("Approve stays put while requests arrive, end elsewhere, and gain a caller", async () => {
  const { phone, owner } = stage;
  const agent = await owner.createAgent("Busy");
  await agent.hold(job("under-the-finger"));
  const above = await agent.hold(job("above"));
  await phone.open("/");
  const approve = phone.button("Approve", card("under-the-finger"));
  await approve.waitFor();
  await phone.page.evaluate("document.fonts.ready");
  const before = await approve.boundingBox();

  await (await owner.createAgent("Newcomer")).hold(job("arrives"));
  await card("arrives").waitFor();
  await owner.deny(above, "A long note.\n".repeat(30));
  await phone.sees("Owner denied it.");
  const waiting = agent.decide(job("under-the-finger"), { waitSeconds: 25 });
  await phone.sees("The agent is waiting now");
  expect(await approve.boundingBox()).toEqual(before);

  await approve.tap();
  expect((await waiting).decision).toBe("allow");
});

test("a thousand pending requests come twenty at a time, and do not bury another agent's", async () => {
  const { phone, owner } = stage;
  const quiet = await owner.createAgent("Quiet");
  await quiet.hold(job("needle"));
  const flood = await owner.createAgent("Flood");
  for (let batch = 0; batch < 20; batch++) {
    await Promise.all(Array.from({ length: 50 }, (_, index) => flood.hold(job(`hay-${batch}-${index}`))));
  }
  await phone.open(`/?agentId=${flood.id}`);
  await phone.sees("1,000 waiting for an answer");
  await phone.button("Show more (980 other requests)").tap();
  await phone.button("Show more (960 other requests)").waitFor();
  expect(await phone.page.getByRole("article").count()).toBe(40);

  await phone.page.getByLabel("Agent", { exact: true }).selectOption("Quiet (1)");
  await phone.button("Approve", card("needle")).tap();
  await phone.sees("All clear");
  expect((await quiet.decide(job("needle"))).decision).toBe("allow");
});

test("the page says when the service is gone, and carries on after its restart", async () => {
  const { phone, owner, service } = stage;
  const agent = await owner.createAgent("Survivor");
  await agent.hold(job("before"));
  await phone.open(`/?agentId=${agent.id}`);
  await card("before").waitFor();
  await service.stop();
  await phone.sees("Offline");
  await service.start();
  await agent.hold(job("after"));
  await card("after").waitFor();
  await phone.page.getByText("Offline").waitFor({ state: "detached" });
  await phone.button("Approve", card("before")).tap();
  await phone.sees("Approved, unused");
});

test.each([
  ["polls where a proxy refuses WebSockets", (socket) => socket.close(), "clock"],
  ["drops a socket that has gone silent", () => {}, "clock"],
  ["catches up on waking", () => {}, "wake"],
])("the inbox %s", async (name, proxy, by) => {
  const { browser, service, owner } = stage;
  const agent = await owner.createAgent(name);
  const device = await browser.device(service.url, { serviceWorkers: "block" });
  await device.become(owner);
  await device.page.clock.install();
  await device.page.routeWebSocket("**/v1/events", proxy);
  await device.open(`/?agentId=${agent.id}`);
  await device.sees("All clear");
  await agent.hold(job("unannounced"));
  if (by === "wake") await device.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))");
  else await device.page.clock.fastForward(40_000);
  await device.sees("unannounced");
  await device.page.close();
});
