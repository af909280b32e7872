// Installs the wheel from a real service, and runs python/tests on it. They ask this process to act as the owner.
import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { parseJson } from "@sayso/protocol";
import { ServiceProcess, scratchEnvironment, scratchFolder } from "@sayso/testkit";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { pythonFolders } from "../../../scripts/python.js";
import { execute } from "../src/deployment/main-job.ts";

const TESTS = fileURLToPath(new URL("../../../python/tests", import.meta.url));
const pythons = pythonFolders();

function actionsOf(owner) {
  let agents = 0;
  return {
    createAgent: (mandate) => owner.createAgent(`Agent ${++agents}`, mandate),
    pending: async (agentId) => (await owner.pending()).filter(({ agent }) => agent.id === agentId),
    approve: (id) => owner.approve(id),
    // As text, so that no digit is lost on the way.
    edit: (id, text) => owner.sign({ type: "approval", requestIds: [id], editedArguments: parseJson(text) }),
    deny: (id, note) => owner.deny(id, note),
    respond: (id, text) => owner.post(`/v1/requests/${id}/respond`, { text }),
    awaitCallerGone: (id) => vi.waitUntil(async () => !(await owner.request(id)).callerWaiting, 30_000),
    async outcomes(agentId) {
      const { items } = await owner.get(`/v1/audit/decisions?agentId=${agentId}`);
      return items.map(({ verdict, outcome }) => outcome ?? verdict).reverse();
    },
  };
}

describe.skipIf(!pythons).concurrent("the Python package, whose tests need micromamba", () => {
  const installed = scratchFolder();
  let [service, desk, env] = [];

  beforeAll(async () => {
    service = await ServiceProcess.launch();
    const actions = actionsOf(await service.enrolOwner());
    desk = createServer(async (request, response) => {
      const [action, ...args] = await json(request);
      await actions[action](...args).then(
        (result) => response.end(JSON.stringify(result)),
        (error) => response.writeHead(500, JSON.stringify(error.message).replace(/[^ -~]/g, "?")).end(),
      );
    });
    await once(desk.listen(0, "127.0.0.1"), "listening");
    const OWNER_URL = `http://127.0.0.1:${desk.address().port}`;
    env = scratchEnvironment({ SAYSO_URL: service.url, OWNER_URL, PYTHONPATH: installed });
    const source = ["--no-index", "--find-links", `${service.url}/client/python.html`];
    await execute(join(pythons.openai_agents, "pip"), ["install", "--target", installed, ...source, "sayso"], { env });
  });
  afterAll(() => desk.close() && service.stop());

  test.for([
    ["client", "openai_agents"],
    ["langchain", "langchain"],
    ["openai_agents", "openai_agents"],
  ])("%s", { timeout: 300_000 }, async ([name, python]) => {
    const args = ["-q", "--tb=short", "-p", "no:cacheprovider", join(TESTS, `test_${name}.py`)];
    const { stdout, code = 0 } = await execute(join(pythons[python], "pytest"), args, { env, cwd: installed }).catch(
      (error) => error,
    );
    expect(code, stdout).toBe(0);
  });
});
