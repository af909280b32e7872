import { startService } from "@sayso/server/testing";
import { afterAll, describe, expect, test } from "vitest";
import { bash, MANDATE, userOf, waitingRequest } from "../gate/support.ts";

const service = await startService();
const owner = await service.enrolOwner();
const { hook } = userOf(await owner.createAgent("Coder", MANDATE));
afterAll(() => service.stop());

test.each([
  ["Gemini CLI", { hook_event_name: "BeforeModel", cwd: "/work", tool_name: "run_shell_command", tool_input: {} }],
  ["Copilot CLI", { sessionId: "s", cwd: "/work", prompt: "Go" }],
  ["Cursor's own hooks", { hook_event_name: "beforeShellExecution", command: "git status", cwd: "/work" }],
])("an unknown event of %s is refused in the form that every client obeys", async (_client, event) => {
  const reason = expect.stringMatching(/^Action NOT executed: /);
  expect(await hook(event)).toMatchObject({
    code: 2,
    stderr: reason,
    decision: "deny",
    answer: { decision: "deny", reason, permission: "deny", agent_message: reason, permissionDecision: "deny" },
  });
});

describe("Cursor, running Claude Code's hook", () => {
  const shell = (command, input = {}) => ({
    ...{ hook_event_name: "preToolUse", conversation_id: "talk", workspace_roots: ["/work"], cwd: "" },
    ...{ tool_name: "Shell", tool_input: { command, ...input }, tool_use_id: command },
  });

  test("has its commands judged by the rules for Bash", async () => {
    expect(await hook(shell("git status"))).toMatchObject({ code: 0, answer: { permission: "allow" } });
    const { answer } = await hook(shell("rm x"));
    expect(answer).toMatchObject({ permission: "deny", agent_message: expect.stringContaining("rm") });
  });

  test("is held in the folder that the model chose, which is not the project, and reports the outcome", async () => {
    const event = shell("deploy cursor", { working_directory: "../elsewhere" });
    const held = hook(event);
    const { id } = await waitingRequest(owner, "deploy cursor");
    expect((await owner.request(id)).call.context).toMatchObject({ cwd: "/elsewhere", project: "/work" });
    await owner.approve(id);
    expect((await held).answer).toEqual({ permission: "allow" });
    await hook({ ...event, hook_event_name: "postToolUse" });
    expect(await owner.request(id)).toMatchObject({ outcome: "ok" });
  });
});

describe("Claude Code's own prompt", () => {
  const SETTLED = { hookSpecificOutput: { hookEventName: "PermissionRequest", decision: { behavior: "allow" } } };
  const prompt = async ({ tool_use_id: _id, ...event }, options) => {
    const { code, answer } = await hook({ ...event, hook_event_name: "PermissionRequest" }, options);
    expect(code).toBe(0);
    return answer;
  };

  async function approved(command, statement = {}) {
    const event = bash(command);
    const held = hook(event);
    const { id } = await waitingRequest(owner, command);
    await owner.sign({ type: "approval", requestIds: [id], ...statement });
    expect((await held).decision).toBe("allow");
    return event;
  }

  test("law 3: is settled once for an approved call, and for no other call, folder or session", async () => {
    const event = await approved("deploy prompted");
    const unsandboxed = { tool_input: { ...event.tool_input, dangerouslyDisableSandbox: true } };
    for (const other of [unsandboxed, { cwd: "/other" }, { session_id: "other" }]) {
      expect(await prompt({ ...event, ...other })).toBeUndefined();
    }
    const answers = await Promise.all([prompt(event), prompt(event, { env: { SAYSO_RESIDENT_GATE: "0" } })]);
    expect(answers.filter(Boolean)).toEqual([SETTLED]);
  });

  test("is settled for the approver's edit, and not for the call that it replaced", async () => {
    const event = await approved("deploy production", { editedArguments: { command: "deploy staging" } });
    expect([await prompt(event), await prompt(bash("deploy staging"))]).toEqual([undefined, SETTLED]);
  });

  test("is left alone for a call that only the mandate allowed, or that has run already, or without a key", async () => {
    await hook(bash("git status"));
    expect(await prompt(bash("git status"))).toBeUndefined();
    const event = await approved("deploy unprompted");
    await hook({ ...event, hook_event_name: "PostToolUse" });
    expect(await prompt(event)).toBeUndefined();
    expect(await prompt(event, { env: { SAYSO_KEY: "" } })).toBeUndefined();
  });
});
