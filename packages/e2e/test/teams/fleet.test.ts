import { TestToken } from "@sayso/testkit";
import { expect, test } from "vitest";
import { useStage } from "../../src/stage.ts";

const stage = useStage();
const call = (tool) => ({ server: "files", tool, arguments: { path: "notes.txt" } });
const allowing = (name, ...tools) => ({ name, rules: tools.map((tool) => ({ id: tool, effect: "allow", tool })) });
const agents = [];
const verdicts = (tool) => Promise.all(agents.map(async (agent) => (await agent.decide(call(tool))).decision));

test("agents are found, labelled, given one mandate with one signature, and brought back when they drift", async () => {
  const { phone, owner } = stage;
  const { page } = phone;
  for (const name of ["fixer-1", "fixer-2"]) agents.push(await owner.createAgent(name, allowing("Fixers", "read")));
  agents.push(await owner.createAgent("fixer-3"));
  for (const name of ["support-1", "support-2", "support-3"]) await owner.createAgent(name);
  await verdicts("read");
  await phone.open("/agents");
  await phone.sees("100% of 1 call stopped in 7 days");
  await page.getByLabel("Search agents").fill("FIXER-");
  await phone.sees("3 of 6 agents");
  await phone.button("Add a label").tap();
  await page.getByRole("dialog").getByLabel("Label").fill("team:ci");
  await phone.button("Label 3 agents").tap();
  await page.getByRole("search").getByLabel("Label").selectOption("team:ci");
  await phone.sees("No mandate has been signed for this label.");
  expect(await phone.accessibilityFindings()).toEqual([]);

  await page.getByRole("link", { name: "Mandate", exact: true }).tap();
  await phone.button("Apply to all").waitFor();
  await phone.button("Apply to all").tap();
  await phone.sees("The client of 3 agents is too old to read this");
  await phone.sees("Signing releases 1 waiting request");
  await phone.sees("First mandate");
  const { signatures } = await phone.passkeys();
  await phone.button("Sign for 3 agents").tap();
  await phone.sees("It is in force for every agent with this label.");
  expect((await phone.passkeys()).signatures).toBe(signatures + 1);
  expect(await verdicts("read")).toEqual(["allow", "allow", "allow"]);

  await owner.signMandate(agents[1].id, allowing("Fixers", "read", "erase"));
  await phone.sees("1 agent has drifted");
  await phone.button("Bring back in line").tap();
  await phone.button("Sign for 1 agent").tap();
  await phone.sees("It is in force for every agent with this label.");

  await phone.button("Freeze 3 agents").tap();
  await phone.button("Unfreeze 3 agents").waitFor();
  expect(await verdicts("read")).toEqual(["deny", "deny", "deny"]);
  await phone.button("Unfreeze 3 agents").tap();
  await phone.button("Freeze 3 agents").waitFor();
  expect(await verdicts("read")).toEqual(["allow", "allow", "allow"]);
});

test("the editor signs for a label, but not unnoticed for an agent that joins during the review", async () => {
  const { phone, owner } = stage;
  const { page } = phone;
  await phone.open("/labels/team:ci");
  await page.getByRole("link", { name: "Edit" }).tap();
  await page.getByRole("heading", { name: "Mandate for team:ci" }).waitFor();
  await page.getByRole("radio", { name: "JSON" }).check();
  await page.getByLabel("Mandate as JSON").fill(JSON.stringify(allowing("Fixers", "read", "list")));
  await phone.button("Review and sign").tap();
  await phone.button("Sign for 3 agents").waitFor();
  const provisioner = await owner.makeToken("Provisioner", "create-agents");
  const { id } = await provisioner.post("/v1/agents", { name: "stranger", labels: ["team:ci"] });
  await phone.sees("Whoever holds Provisioner was given the key of stranger.");
  expect(await phone.button("Sign for 4 agents").isDisabled()).toBe(true);
  await owner.post(`/v1/agents/${id}/revoke`);
  await phone.button("Sign for 3 agents").tap();
  await phone.sees("It is in force for every agent with this label.");
  expect(await verdicts("list")).toEqual(["allow", "allow", "allow"]);
});

test("law 4: every review of a first mandate names the token that was given the agent's key", async () => {
  const { phone, owner } = stage;
  const maker = await owner.makeToken("Maker", "create-agents");
  const { id } = await maker.post("/v1/agents", { name: "lone" });
  const warning = "Whoever holds Maker was given the key of lone.";
  await phone.open(`/start?agentId=${id}`);
  await phone.button("Review mandate").tap();
  await phone.sees(warning);
  await phone.open(`/agents/${id}/mandate`);
  await phone.page.getByRole("radio", { name: "JSON" }).check();
  await phone.page.getByLabel("Mandate as JSON").fill(JSON.stringify(allowing("Lone", "read")));
  await phone.button("Review and sign").tap();
  await phone.sees(warning);
  await owner.post(`/v1/agents/${id}/revoke`);
});

test("a token is shown once, even after a lost reply, and its proposals are declined or signed on a phone", async () => {
  const { phone, owner, service } = stage;
  const { page } = phone;
  await phone.open("/settings");
  await phone.button("New token").tap();
  await page.getByRole("dialog").getByLabel("Name").fill("Mandates repository");
  await page.getByLabel("Propose mandates").check();
  const restore = await phone.loseReplies("**/signature", 1);
  await phone.button("Make token").tap();
  const program = new TestToken(
    service.url,
    await page.getByRole("figure", { name: "Service token" }).locator("pre").innerText(),
  );
  await restore();
  await phone.button("I have saved it").tap();
  const propose = (...tools) =>
    program.post("/v1/proposals", {
      label: "team:ci",
      mandate: allowing("Fixers", ...tools),
      commitUrl: "https://git.example/ops/mandates/commit/4f2a",
    });

  await propose("*");
  await phone.open("/");
  await page.getByRole("link", { name: /Fixers/ }).tap();
  await phone.button("Decline").tap();
  await phone.button("Decline proposal").tap();
  await phone.sees("Declined by Owner");

  await verdicts("write");
  const { url } = await propose("read", "list", "write");
  await owner.signMandate(agents[0].id, allowing("Paused"));
  await phone.open(new URL(url).pathname);
  await phone.sees("Its base has changed");
  await phone.sees("Verdicts change for 3 agents");
  expect(await phone.accessibilityFindings()).toEqual([]);
  expect(await phone.button("Sign for 3 agents").isDisabled()).toBe(true);
  await page.getByLabel("Replace the newer changes too.").check();
  await phone.button("Sign for 3 agents").tap();
  await phone.sees("Signed by Owner");
  expect(await verdicts("write")).toEqual(["allow", "allow", "allow"]);
});
