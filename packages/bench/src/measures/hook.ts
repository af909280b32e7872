import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { TEMPLATES } from "@sayso/mandate/templates";
import { SAYSO, scratchEnvironment, scratchFolder } from "@sayso/testkit";
import { describeTimes, type Figure, interleave, median } from "../figures.ts";
import { benchFile, stage } from "../stage.ts";

const COMMAND = "git status && npm test";
const SERVICE_WARM_UP = 1000;

/** From starting the process to its exit, as Claude Code waits for it. The mandate is the whole coding template. */
export async function measureHook(): Promise<Figure[]> {
  const { agent } = await stage(TEMPLATES.find(({ id }) => id === "coding-agent")?.build({}));
  const cwd = scratchFolder();
  const env = scratchEnvironment({ ...agent.env, CLAUDE_PROJECT_DIR: cwd, SAYSO_HOLD_MAX_S: "0" });
  const emptyScript = join(scratchFolder(), "empty.cjs");
  writeFileSync(emptyScript, "");
  let calls = 0;
  // A service runs for months, so its code is warm. Each hook process still starts cold.
  const context = { cwd, project: cwd, home: env.HOME };
  for (let call = 0; call < SERVICE_WARM_UP; call++) {
    await agent.decide({ server: "builtin", tool: "Bash", arguments: { command: COMMAND }, context });
  }

  const hook = (args: string[], answer: RegExp) => async (): Promise<number> => {
    const call = { tool_name: "Bash", tool_input: { command: COMMAND }, tool_use_id: `toolu_${++calls}` };
    const start = performance.now();
    const child = spawn(process.execPath, args, { cwd, env, stdio: ["pipe", "pipe", "inherit"] });
    child.stdin.on("error", () => {});
    child.stdin.end(JSON.stringify({ hook_event_name: "PreToolUse", session_id: "benchmark", cwd, ...call }));
    const [stdout, [code]] = await Promise.all([text(child.stdout), once(child, "exit")]);
    if (code !== 0 || !answer.test(stdout)) throw new Error(`${args[0]} did not allow the call: ${stdout}`);
    return performance.now() - start;
  };

  const { ours, peer, empty } = await interleave(
    {
      ours: hook([SAYSO, "hook", "--timeout", "600"], /"permissionDecision":"allow"/),
      peer: hook([benchFile("node_modules/cc-safety-net/dist/bin/cc-safety-net.js"), "hook", "--claude-code"], /^$/),
      empty: hook([emptyScript], /^$/),
    },
    { rounds: 100, warmUp: 6 },
  );
  const beside = (name: string, times: number[], target: Figure["target"]): Figure => ({
    measure: "Allowed hook call, whole process",
    ours: describeTimes(ours),
    beside: `${name}: ${describeTimes(times)}`,
    ratio: median(ours) / median(times),
    target,
  });
  return [beside("cc-safety-net", peer, { must: 1 }), beside("An empty Node", empty, { must: 1.3, aim: 1.15 })];
}
