import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { SAYSO, scratchFolder, startProgram } from "@sayso/testkit";
import { expect } from "vitest";

export const MANDATE = {
  name: "Coder",
  rules: [
    { id: "git", effect: "allow", tool: "Bash", when: [{ arg: "command", shell: ["git status"] }] },
    { id: "rm", effect: "deny", tool: "Bash", when: [{ arg: "command", shell: ["rm *"] }] },
    { id: "read", effect: "allow", tool: "read" },
  ],
};

export function bash(command, more = {}) {
  const use = { tool_name: "Bash", tool_input: { command }, tool_use_id: crypto.randomUUID() };
  return { session_id: "session", hook_event_name: "PreToolUse", cwd: "/work", ...use, ...more };
}

/** A user with a home folder of their own, and so with gates of their own. */
export function userOf(agent, { program = SAYSO, HOME = scratchFolder() } = {}) {
  function start(event, { env = {}, args = [] } = {}) {
    const child = startProgram(program, ["hook", ...args], { env: { ...agent?.env, HOME, ...env } });
    child.stdin.end(JSON.stringify(event));
    const ended = Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]).then(
      ([stdout, stderr, [code]]) => {
        const answer = stdout.trim() ? JSON.parse(stdout) : undefined;
        const { permissionDecision: decision, permissionDecisionReason: reason } = answer?.hookSpecificOutput ?? {};
        return { code, stderr, answer, decision, reason };
      },
    );
    return { child, ended };
  }
  /** The process ids of this user's resident gates. */
  const gates = () =>
    execFileSync("ps", ["-eww", "-o", "pid=,args="], { encoding: "utf8" })
      .split("\n")
      .filter((line) => line.includes(`gate --resident ${HOME}/`))
      .map((line) => Number.parseInt(line, 10));
  return { HOME, start, hook: (event, options) => start(event, options).ended, gates };
}

export async function waitingRequest(owner, mark) {
  const find = async () =>
    (await owner.pending()).find((request) => request.callerWaiting && JSON.stringify(request.call).includes(mark));
  await expect.poll(find).toBeDefined();
  return find();
}
