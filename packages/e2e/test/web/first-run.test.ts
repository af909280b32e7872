import { TestAgent } from "@sayso/testkit";
import { expect, test } from "vitest";
import { useStage } from "../../src/stage.ts";

const stage = useStage();

async function step(button, text, within?) {
  await stage.phone.button(button, within).tap();
  await stage.phone.sees(text);
}

test("the first run outlasts a reload, a denial, a visit to the inbox and a new rule, and says what happened", async () => {
  const { phone, service } = stage;
  const { page } = phone;
  await phone.open("/start");
  await page.getByLabel("Agent name").fill("Nightly");
  await step("Create agent", "What may it do on its own?");
  await page.reload();
  await step("Skip: hold every call", "Make the agent's key");
  await step("Make a new key", 'sayso run -- claude -p "Your task"');
  const key = await page.getByRole("figure", { name: "Agent key" }).locator("pre").textContent();
  expect((await new TestAgent(service.url, "", key).send("GET", "/v1/agent")).status).toBe(200);

  await step("Continue", "Try an approval");
  await step("Make a trial call", "The agent is waiting now");
  await page.getByRole("link", { name: "your inbox" }).tap();
  await phone.sees("1 waiting for an answer");
  await phone.sees("The agent is waiting now");
  await phone.button("Deny").tap();
  await step("Deny", "The trial call has its answer", page.getByRole("dialog"));
  await page.getByRole("link", { name: "See how it went" }).tap();
  await phone.sees("The agent was told: Owner denied this call.");

  await step("Try again", "The agent is waiting now");
  await phone.button("Allow calls like this").tap();
  await step(/^Sign/, "It was held, and your new rule let it run", page.getByRole("dialog"));
  await step("Go to the inbox", "All clear");
  expect(await page.getByText("The trial call has its answer").count()).toBe(0);
});

test("a new agent is led to the pull request template and to sayso run", async () => {
  const { phone } = stage;
  await phone.open("/start");
  await phone.page.getByLabel("Agent name").fill("Fixer");
  await step("Create agent", "What may it do on its own?");
  await step("Review mandate", "Runs without asking");
  await phone.sees("Pull request agent");
  await step("Sign mandate", 'sayso run -- claude -p "Your task"');
});
