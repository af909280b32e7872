import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder, type TestAgent, type TestPerson } from "@sayso/testkit";
import { expect, test } from "vitest";
import type { DrivenBrowser } from "./driven-browser.ts";

/** What must work in every browser, for someone who is signed in. */
export function testScreens(stage: () => { browser: DrivenBrowser; agent: TestAgent; owner: TestPerson }): void {
  test("a held call appears in the open inbox, and is denied from its own page", async () => {
    const { browser, agent } = stage();
    const call = { server: "billing", tool: "refund", arguments: { customer: "Zoë\u202E", amount: 777 } };
    await browser.open("/");
    await browser.sees("All clear");
    const id = await agent.hold(call);
    await browser.sees("777");
    await browser.open(`/requests/${id}`);
    await browser.sees("U+202E");
    await browser.press("Deny");
    await (await browser.find("[role=dialog] textarea, dialog textarea")).sendKeys("Too much.");
    await browser.press("Deny", "//*[self::dialog or @role='dialog']");
    await browser.sees("Denied");
    expect(await agent.decide(call)).toMatchObject({ decision: "deny", reason: expect.stringContaining("Too much.") });
  });

  test("Verify accepts an export, and refuses one that was changed", async () => {
    const { browser, owner } = stage();
    const text = await owner.get<string>("/v1/log/export");
    const choose = async (content: string) => {
      const file = join(scratchFolder(), "log.jsonl");
      writeFileSync(file, content);
      await browser.open("/verify");
      await (await browser.find("input[type=file]")).sendKeys(file);
    };
    await choose(text);
    await browser.sees("Verified");
    await choose(text.replace("Zoë", "Zoe"));
    await browser.sees("call_mismatch");
  });
}
