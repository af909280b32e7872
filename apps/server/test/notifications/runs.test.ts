import { randomId } from "@sayso/protocol";
import { notificationEventSchema } from "@sayso/protocol/api";
import { expect, test } from "vitest";
import { DAY, MINUTE, newCall, setScene } from "./scene.ts";

async function withChannel(kind) {
  const scene = await setScene();
  await scene.owner.post("/v1/channels", { kind, label: "Channel", url: `${scene.receiver.url}/in/topic` });
  const heard = () => scene.receiver.at(kind === "ntfy" ? "/in/" : "/in/topic").map(({ body }) => JSON.parse(body));
  return { ...scene, heard };
}

const BLOCKED = "A run of Support agent ended, waiting for your approval";

test("a run that ends while blocked sends one notification, and a job that meets the same request again sends none", async () => {
  const { agent, after, heard, sayso } = await withChannel("ntfy");
  const [run, again, quiet] = [1, 2, 3].map(() => randomId("run"));
  const push = newCall("push");
  await agent.hold(push, { run });
  await agent.hold(newCall("publish"), { run });
  await after();
  for (const _ of [1, 2]) await agent.reportRun(run, { exitCode: 75 });
  await after(MINUTE);
  await agent.hold(push, { run: again });
  await agent.reportRun(again, { exitCode: 75 });
  await agent.reportRun(quiet, { exitCode: 0 });
  await after(MINUTE);
  expect(heard().slice(1)).toMatchObject([
    { title: BLOCKED, message: "push on files, publish on files", click: `${sayso.url}/runs/${run}` },
  ]);
});

test("it takes the place of a notification that has not left yet, and is dropped once all is answered", async () => {
  const { agent, owner, after, heard } = await withChannel("ntfy");
  await agent.hold(newCall());
  await after();
  const [run, answered] = [randomId("run"), randomId("run")];
  const id = await agent.hold(newCall("push"), { run });
  await agent.reportRun(run, { exitCode: 75 });
  await after(MINUTE);
  const other = await agent.hold(newCall(), { run: answered });
  await agent.reportRun(answered, { exitCode: 75 });
  await owner.deny(other);
  await after(MINUTE);
  expect(heard().slice(1)).toMatchObject([{ title: BLOCKED, click: expect.stringContaining(id) }]);
});

test("a webhook hears of an approval and of every ending, with what a pipeline needs to resume", async () => {
  const { agent, owner, after, heard, sayso } = await withChannel("webhook");
  const run = randomId("run");
  const calls = ["used", "denied", "released", "expired"].map((tool) => newCall(tool));
  await agent.reportRun(run, { task: "A private task", branch: "fix", job: { url: "https://ci.example.com/7" } });
  const ids = [];
  for (const call of calls) ids.push(await agent.hold(call, { run, said: "A private reason" }));
  await agent.reportRun(run, { exitCode: 75 });
  await after();
  await owner.approve(ids[0]);
  await agent.decide(calls[0]);
  await owner.deny(ids[1], "A private note");
  await owner.signMandate(agent.id, { name: "M", rules: [{ id: "r", effect: "allow", tool: "released" }] });
  await expect.poll(async () => (await owner.request(ids[2])).state).toBe("released");
  await after(2 * DAY);
  await expect.poll(() => heard().at(-1).type).toBe("request.expired");

  const events = heard().filter(({ data }) => data.request);
  expect(events.map(({ type, data }) => [type, data.request.id])).toEqual([
    ["request.approved", ids[0]],
    ...calls.map(({ tool }, n) => [`request.${tool}`, ids[n]]),
  ]);
  expect(events[0].data).toMatchObject({
    callerWaiting: false,
    run: { id: run, url: `${sayso.url}/runs/${run}`, branch: "fix", jobUrl: "https://ci.example.com/7" },
  });
  expect(heard().filter(({ type }) => type === "run.blocked")).toMatchObject([
    { data: { count: 4, run: { id: run } } },
  ]);
  for (const event of heard()) expect(notificationEventSchema.parse(event)).toEqual(event);
  expect(JSON.stringify(heard())).not.toMatch(/private|payroll/);
});

test("a question from the sandbox is announced in plain words, without its host", async () => {
  const { agent, after, heard } = await withChannel("ntfy");
  await agent.hold({ server: "builtin", tool: "Connect", arguments: { host: "private.example.com", port: 443 } });
  await after();
  expect(heard()).toMatchObject([{ message: "A connection to an unlisted host" }]);
});
