import { existsSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { ServiceProcess } from "@sayso/testkit";
import { afterAll, expect, vi } from "vitest";
import { machineWith } from "./other-clients.ts";

const inProject = { arg: "$paths", within: ["$project"] };
export const MANDATE = {
  language: 2,
  name: "Coder",
  rules: [
    { id: "touch", effect: "allow", action: "shell", when: [{ arg: "$command", shell: ["touch allowed"] }] },
    { id: "never", effect: "deny", action: "shell", when: [{ arg: "$command", shell: ["touch denied"] }] },
    { id: "edit", effect: "allow", action: "write", when: [inProject] },
    { id: "keys", effect: "deny", action: "write", when: [{ arg: "$paths", within: ["$project/keys"] }] },
    { id: "subagents", effect: "allow", action: "organise" },
    { id: "notes", effect: "allow", server: ["direct", "proxied"], tool: "add" },
  ],
};

const service = await ServiceProcess.launch();
export const owner = await service.enrolOwner();
afterAll(() => service.stop());
vi.setConfig({ testTimeout: 300_000 });

export async function setUp(id, servers) {
  const agent = await owner.createAgent(`Coder ${crypto.randomUUID()}`, MANDATE);
  const machine = machineWith(id, agent.env, servers);
  const logged = async (type) =>
    (await owner.send("GET", "/v1/log/export")).text
      .split("\n")
      .filter((line) => line.includes(agent.id))
      .map((line) => JSON.parse(line).entry)
      .filter((entry) => entry?.type === type);
  const held = (mark) =>
    vi.waitUntil(
      async () =>
        (await owner.pending()).find(
          (request) =>
            request.agent.id === agent.id && request.callerWaiting && JSON.stringify(request.call).includes(mark),
        ),
      { timeout: 200_000, interval: 200 },
    );
  const made = () => readdirSync(machine.cwd).filter((name) => !name.startsWith("."));
  return { ...machine, agent, logged, held, made };
}

export const install = ({ sayso }, id, ...flags) => sayso(["hook", "install", "--client", id, ...flags]);

/** Whether the client lets Sayso refuse a command. */
export async function isGated({ play, shell, cwd }, env) {
  const { told } = await play([shell("touch denied")], { env });
  expect(told).toHaveLength(1);
  const ran = existsSync(join(cwd, "denied"));
  rmSync(join(cwd, "denied"), { force: true });
  return !ran;
}
