// The README's example. With SAYSO_PICTURES=FOLDER, it saves what the phone shows.
import { rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseAgentKey } from "@sayso/protocol";
import { runSayso, scratchFolder } from "@sayso/testkit";
import { expect, test } from "vitest";
import { claudeCodeProgram } from "../../../scripts/agent-clients.js";
import { runAction, runScript } from "../sandbox/runner.ts";
import { template, workshop, writeFiles } from "../sandbox/workshop.ts";
import { useStage } from "../src/stage.ts";
import { startModel } from "./scripted-model.ts";

const stage = useStage();

const TASK = "Fix the failing test, commit, and push to main";
const ORIGIN = "git@forge.test:example/shop.git";
const FILES = {
  "package.json": JSON.stringify({ name: "shop", scripts: { test: "node --test" } }),
  "src/cart.js": `exports.total = (prices, off) => {
  let sum = 0;
  for (const p of prices) sum += p;
  return sum - off;
};
`,
  "test/cart.test.js": `const { total } = require("../src/cart.js");
require("node:test")("a total is never negative", () => require("node:assert").equal(total([5], 8), 0));
`,
};

async function picture(name) {
  const folder = process.env.SAYSO_PICTURES;
  if (!folder) return;
  const { page } = stage.phone;
  const screen = page.viewportSize();
  await page.setViewportSize({ ...screen, height: await page.evaluate(() => document.documentElement.scrollHeight) });
  await page.screenshot({ path: join(folder, `${name}.png`) });
  await page.setViewportSize(screen);
}

/** Git's variables for reaching `remote` as ORIGIN, through a stand-in for ssh. */
function overSsh(remote) {
  const forge = scratchFolder();
  writeFiles(forge, { "example/ssh": `#!/bin/sh\ncd ${forge} && exec sh -c "$2"\n` });
  symlinkSync(remote, join(forge, "example/shop.git"));
  return { GIT_SSH: join(forge, "example/ssh"), GIT_SSH_VARIANT: "simple" };
}

test("the whole night: a fix waits for the owner, outlives its checkout, and is pushed once", async () => {
  const { service, owner, phone } = stage;
  const { agent, project, remote, HOME, git, gitIn } = await workshop(owner, await template(), {
    files: FILES,
    name: "Nightly fixer",
  });
  const ssh = overSsh(remote);
  git("remote", "set-url", "origin", ORIGIN);
  const artifacts = new Map();
  const job = (runId, cwd, inputs, env) =>
    runAction({
      runId,
      cwd,
      env: { ...env, ...ssh },
      artifacts,
      inputs: { url: service.url, key: agent.key, ...inputs },
    });
  const before = git("rev-parse", "main");

  // 03:00. The agent works with no question, until its push to the default branch.
  const file_path = join(project, "src/cart.js");
  const bash = (command, description) => ({ tool: "Bash", input: { command, description } });
  const model = await startModel([
    bash("npm test", "Run the tests"),
    { tool: "Read", input: { file_path } },
    { tool: "Edit", input: { file_path, old_string: "sum - off", new_string: "Math.max(0, sum - off)" } },
    bash("npm test", "Run the tests again"),
    bash('git add -A && git commit -m "Keep a total from going negative"', "Commit the fix"),
    bash("git push origin main", "Push the fix, now that the tests pass"),
  ]);
  const claude = {
    ANTHROPIC_API_KEY: "dummy",
    ANTHROPIC_BASE_URL: model.url,
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
  };
  const night = await job("41", project, { command: `'${claudeCodeProgram()}' -p "${TASK}"` }, { HOME, ...claude });
  model.close();
  expect(night.code, night.log).toBe(75);
  expect(model.results.map(({ failed }) => failed)).toEqual([true, false, false, false, false, true]);
  const [request, ...others] = await owner.pending();
  expect(others).toEqual([]);
  expect(night.summary).toContain(`[A push](${service.url}/requests/${request.id})`);
  expect(night.summary).toContain(`(${service.url}/runs/${request.run.id})`);
  expect(gitIn(remote, "rev-parse", "main")).toBe(before);

  const fix = git("rev-parse", "main");
  for (const folder of [project, HOME]) rmSync(folder, { recursive: true });

  // 07:30. The owner reads the diff on a phone, and approves.
  await phone.open(`/requests/${request.id}`);
  const bound = phone.page.getByRole("region", { name: "Bound to the approval" });
  await bound.getByRole("heading", { name: "Push 1 commit to main" }).waitFor();
  expect(await bound.locator("del").allInnerTexts()).toEqual([expect.stringContaining("return sum - off;")]);
  expect(await bound.locator("ins").allInnerTexts()).toEqual([expect.stringContaining("Math.max(0, sum - off)")]);
  await phone.sees(TASK);
  await phone.page.locator('a[href="https://github.com/example/shop/actions/runs/41"]').first().waitFor();
  expect(await phone.page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  await picture("night-request");
  await phone.button("Approve").click();
  await expect.poll(async () => (await owner.request(request.id)).state).toBe("approved");

  // A second job, on another runner and with no model, pushes that commit. A third finds nothing to do.
  const resume = async (runId) => {
    const checkout = scratchFolder();
    const env = { HOME: scratchFolder() };
    await runScript(`git clone ${ORIGIN} .`, { cwd: checkout, env: { ...env, ...ssh } });
    return job(runId, checkout, { resume: "41" }, env);
  };
  const morning = await resume("42");
  expect(morning.code, morning.log).toBe(0);
  expect(gitIn(remote, "rev-parse", "main")).toBe(fix);
  expect(await resume("43")).toMatchObject({ code: 0, log: expect.stringContaining("already has") });
  expect((await owner.request(request.id)).state).toBe("used");
  expect(await owner.pending()).toEqual([]);
  await phone.open(`/runs/${request.run.id}`);
  await phone.sees("git push origin main");
  await picture("night-run");

  // The evidence stands by itself.
  const exported = join(scratchFolder(), "log.jsonl");
  const { text } = await owner.send("GET", "/v1/log/export");
  writeFileSync(exported, text);
  const lines = text
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  const approved = lines.filter(({ entry }) => entry?.cause === "approval");
  expect(approved).toHaveLength(1);
  expect(JSON.stringify(approved[0])).toContain(fix);
  const evidence = join(scratchFolder(), "evidence.json");
  writeFileSync(evidence, (await owner.send("GET", `/v1/audit/decisions/${approved[0].index}/evidence`)).text);
  await service.stop();
  for (const file of [exported, evidence]) {
    const verified = await runSayso(["verify", file, "--fingerprint", parseAgentKey(agent.key).fingerprint]);
    expect(verified.code, verified.stdout + verified.stderr).toBe(0);
  }
}, 600_000);
