import { exec, execSync } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { startService } from "@sayso/server/testing";
import { SAYSO_MCP, scratchEnvironment, scratchFolder } from "@sayso/testkit";
import { afterAll, describe, expect, test } from "vitest";

/** A shell command that starts @modelcontextprotocol/conformance. `npm run test:sign-in` sets it. */
const SUITE = process.env.SAYSO_CONFORMANCE;
const NOT_BUILT = /dpop|enterprise-managed|wif-jwt/;
const CLIENT = [process.execPath, join(import.meta.dirname, "conformance-client.js"), SAYSO_MCP].join(" ");

describe.skipIf(!SUITE)("the conformance suite's sign-in scenarios", async () => {
  if (!SUITE) return void test.skip("need the suite");
  const service = await startService();
  afterAll(() => service.stop());
  const mandate = { name: "All", rules: [{ id: "all", effect: "allow", tool: "*" }] };
  const agent = await (await service.enrolOwner()).createAgent("Suite", mandate);
  const listed = `${execSync(`${SUITE} list --client`)}`.match(/auth\/\S+/g);

  test.each(listed.filter((scenario) => !NOT_BUILT.test(scenario)))("%s", async (scenario) => {
    const command = `${SUITE} client --scenario ${scenario} --timeout 100000 --command '${CLIENT}'`;
    const options = { cwd: scratchFolder(), env: scratchEnvironment(agent.env) };
    const { stdout, stderr } = await promisify(exec)(command, options);
    expect(stdout + stderr).toMatch(/Passed: [1-9].* 0 failed, 0 warnings/);
  });
});
