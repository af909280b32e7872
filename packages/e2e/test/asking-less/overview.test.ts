import { expect, test } from "vitest";
import { useStage } from "../../src/stage.ts";

const stage = useStage();
const call = (tool, values = {}) => ({ server: "files", tool, arguments: values });

test("the overview charts the calls, and each top asker leads to the rule that would quiet it", async () => {
  const { phone, owner } = stage;
  const { page } = phone;
  await phone.open("/overview");
  await phone.sees("No calls in this time");

  const rules = [
    { id: "read", effect: "allow", tool: "read" },
    { id: "drop", effect: "deny", tool: "drop" },
    { id: "deploys", effect: "hold", tool: "deploy" },
  ];
  const agent = await owner.createAgent("Nightly", { name: "M", rules });
  for (const tool of ["read", "read", "drop", "deploy"]) await agent.decide(call(tool));
  for (const name of ["a", "b", "c"])
    await owner.approve(await agent.hold(call("write", { path: `/srv/data/${name}` })));

  await phone.open("/overview");
  await page.getByLabel("24 hours").check();
  await page.getByRole("img", { name: "Calls by hour: 2 allowed, 4 held, 1 denied" }).waitFor();
  await page.getByText("Show as a table").click();
  expect(await page.getByRole("row").count()).toBe(25);
  await phone.sees("3 requests approved, 0 denied");
  expect(await phone.accessibilityFindings()).toEqual([]);

  await page
    .getByRole("list", { name: "Rules that ask most" })
    .getByRole("link", { name: /deploys/ })
    .click();
  await expect.poll(() => page.getByLabel("Rule name").inputValue()).toBe("deploys");
  await phone.button("Cancel").click();
  await phone.sees("For what this agent keeps doing");

  await page.goBack();
  await page.getByRole("list", { name: "Tools that ask most" }).getByRole("link", { name: /write/ }).click();
  await phone.sees("Asked 3 times, 3 approved");
  await phone.button("Add to draft").click();
  expect(await phone.accessibilityFindings()).toEqual([]);
  await phone.button("Review and sign").click();
  await phone.sees("spared you 3 of 4 questions");
  await phone.button("Sign mandate").click();
  await phone.sees("Version 2 is signed");
  expect((await agent.decide(call("write", { path: "/srv/data/d" }))).decision).toBe("allow");
});
