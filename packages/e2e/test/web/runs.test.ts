import { randomId } from "@sayso/protocol";
import { expect, test } from "vitest";
import { builtin, NIGHT } from "../../src/night.ts";
import { useStage } from "../../src/stage.ts";

const stage = useStage();
const READS = { name: "Reads", rules: [{ id: "read", effect: "allow", tool: "Read" }] };
const read = (file_path) => builtin("Read", { file_path });
const shell = (command) => builtin("Bash", { command });

async function startRun(agent, report = NIGHT) {
  const run = randomId("run");
  await agent.reportRun(run, report);
  return run;
}

test("a card leads to its job and its run, whose page follows it to its end and erases its task", async () => {
  const { phone, owner } = stage;
  const { page } = phone;
  const agent = await owner.createAgent("Nightly", READS);
  const run = await startRun(agent);
  await agent.decide(read("total.js"), { run });
  await agent.decide(read("another-job.js"));
  await phone.open(`/requests/${await agent.hold(shell("git push"), { run, said: "The tests pass." })}`);
  const word = page.getByRole("region", { name: "The agent's own word" });
  for (const text of [NIGHT.task, "The tests pass."]) await phone.sees(text, word);
  await phone.sees("acme/shop");
  expect(await page.getByRole("link", { name: "Nightly fixes on ci.example.com" }).getAttribute("href")).toBe(
    NIGHT.job.url,
  );
  await page.getByText("Its last calls").tap();
  await phone.sees("total.js");
  expect(await page.getByText("another-job.js").count()).toBe(0);

  await page.getByRole("link", { name: "Its run" }).tap();
  await phone.sees("Needs you");
  await agent.decide(read("later.js"), { run });
  await phone.sees("later.js", page.getByRole("region", { name: "What it did" }));
  await expect.poll(() => page.locator(".run-counts dd").allTextContents()).toEqual(["2", "1", "0"]);
  expect(await phone.accessibilityFindings()).toEqual([]);
  await agent.reportRun(run, { exitCode: 75 });
  await phone.sees("while it was waiting for an answer (exit status 75)");
  expect(await phone.button("Stop this run").count()).toBe(0);

  await page.reload();
  expect(await page.getByLabel("Keep the approval for").inputValue()).toBe(String(24 * 3600));
  await phone.button("Approve").tap();
  await phone.sees("1 approval waits for the agent to ask again.");
  await phone.button("Erase the task").tap();
  await phone.button("Erase for good").tap();
  await phone.sees("Its task has been erased.");
  expect(await page.getByText(NIGHT.task).count()).toBe(0);
});

test("a host is shown with the call that came just before it", async () => {
  const { phone, owner } = stage;
  const agent = await owner.createAgent("Curious", {
    name: "Shell",
    rules: [{ id: "sh", effect: "allow", tool: "Bash" }],
  });
  const run = await startRun(agent);
  await agent.decide(shell("npm run build"), { run });
  await agent.hold(builtin("Connect", { host: "a.example.com", port: 443 }), { run });
  await phone.open(`/requests/${await agent.hold(builtin("Connect", { host: "b.example.com", port: 443 }), { run })}`);
  await phone.page.getByRole("link", { name: "npm run build" }).waitFor();
});

test("the inbox groups by run without moving a card, and one run is stopped alone", async () => {
  const { phone, owner } = stage;
  const { page } = phone;
  const agent = await owner.createAgent("Twice");
  const runs = { a: await startRun(agent, { branch: "a" }), b: await startRun(agent, { branch: "b", task: "Task b" }) };
  const hold = (name) => agent.hold(shell(name), { run: runs[name[0]] });
  const order = () => page.locator(".run-heading .run-facts, .call-text").allTextContents();
  for (const name of ["a1", "b1", "a2", "b2"]) await hold(name);
  await phone.open(`/?agentId=${agent.id}`);
  await expect.poll(order).toEqual(["b", "b2", "b1", "a", "a2", "a1"]);
  expect(await page.getByText("Task b").count()).toBe(1);
  await hold("b3");
  await expect.poll(order).toEqual(["b", "b2", "b1", "a", "a2", "a1", "b", "b3"]);
  expect(await phone.accessibilityFindings()).toEqual([]);

  await page
    .getByRole("link", { name: /^A run of Twice/ })
    .first()
    .tap();
  await phone.button("Stop this run").tap();
  await phone.loseReplies("**/stop", 1);
  await phone.button("Stop it").tap();
  await phone.sees("Owner stopped it");
  await phone.sees("Its run was stopped. The call did not run.");
  await expect(hold("b4")).rejects.toThrow("Owner stopped this run");
  await page.getByRole("dialog").waitFor({ state: "detached" });
  await page.getByRole("link", { name: "Runs" }).tap();
  await page.getByRole("link", { name: /^Task b.*Stopped$/ }).waitFor();
  await phone.open(`/?agentId=${agent.id}`);
  await expect.poll(order).toEqual(["a", "a2", "a1"]);

  await phone.open(`/runs/${randomId("run")}`);
  await phone.sees("There is nothing at this address");
});
