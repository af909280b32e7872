// How to run Codex, Gemini CLI, Copilot CLI and opencode against a scripted model, and how each spells a call.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { text } from "node:stream/consumers";
import { runSayso, scratchEnvironment, scratchFolder } from "@sayso/testkit";
import { clientProgram } from "../../../scripts/agent-clients.js";
import { SUBTASK, startOtherModel } from "./other-models.ts";

export function put(file, content) {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, typeof content === "string" ? content : JSON.stringify(content));
}

const addition = (path) => `*** Begin Patch\n*** Add File: ${path}\n+hi\n*** End Patch`;
const mapValues = (table, change) =>
  Object.fromEntries(Object.entries(table).map(([key, value]) => [key, change(value)]));

/** Copilot unpacks itself there, once. */
const unpacked = scratchFolder();

/**
 * Each is started so that it would run any call by itself, and only Sayso can be what stops one. `settings` gets the
 * MCP servers, each as a list of words.
 */
export const OTHER_CLIENTS = {
  codex: {
    settings: (servers) => ({
      ".codex/config.toml": Object.entries(servers)
        .map(([name, [command, ...args]]) => {
          const own = name === "proxied" ? 'default_tools_approval_mode = "approve"\n' : "";
          return `[mcp_servers.${name}]\ncommand = ${JSON.stringify(command)}\nargs = ${JSON.stringify(args)}\n${own}`;
        })
        .join("\n"),
    }),
    start: (url, args) => ({
      // Settings on both sides of the subcommand, since `sayso run` must keep both.
      args: [
        ...["-c", 'model_provider="s"', "-c", 'model="gpt-5.5"', "exec", "--skip-git-repo-check"],
        ...["-c", `model_providers.s={name="s",base_url="${url}/v1",env_key="MODEL",wire_api="responses"}`],
        ...["-s", "danger-full-access", ...args, "Go"],
      ],
      env: { MODEL: "dummy" },
    }),
    shell: (cmd, workdir) => ({ tool: "exec_command", input: { cmd, workdir } }),
    write: (path) => ({ tool: "apply_patch", input: addition(path) }),
    mcp: (server) => ({ namespace: `mcp__${server.replaceAll("-", "_")}`, tool: "add", input: {} }),
    delegate: [
      { namespace: "multi_agent_v1", tool: "spawn_agent", input: { message: SUBTASK } },
      ([told]) => ({
        namespace: "multi_agent_v1",
        tool: "wait_agent",
        input: { targets: [/agent_id\W+([\w-]+)/.exec(told)?.[1]], timeout_ms: 200_000 },
      }),
    ],
  },
  gemini: {
    settings: (servers) => ({
      ".gemini/settings.json": {
        security: { auth: { selectedType: "gemini-api-key" } },
        privacy: { usageStatisticsEnabled: false },
        mcpServers: mapValues(servers, ([command, ...args]) => ({ command, args })),
      },
    }),
    env: { GEMINI_CLI_TRUST_WORKSPACE: "true" },
    start: (url, args) => ({
      args: ["-m", "gemini-2.5-flash", "--approval-mode", "yolo", ...args, "-p", "Go"],
      env: { GOOGLE_GEMINI_BASE_URL: url, GEMINI_API_KEY: "dummy", GEMINI_CLI_NO_RELAUNCH: "true" },
    }),
    shell: (command, dir_path) => ({ tool: "run_shell_command", input: { command, description: "Try", dir_path } }),
    write: (file_path) => ({ tool: "write_file", input: { file_path, content: "hi\n" } }),
    mcp: (server) => ({ tool: `mcp_${server}_add`, input: {} }),
    delegate: [{ tool: "invoke_agent", input: { agent_name: "generalist", prompt: SUBTASK } }],
  },
  copilot: {
    settings: (servers) => ({
      ".copilot/mcp-config.json": {
        mcpServers: mapValues(servers, ([command, ...args]) => ({ command, args, tools: ["*"] })),
      },
    }),
    start: (url, args) => ({
      args: ["--allow-all-paths", ...args, "-p", "Go"],
      env: {
        ...{ COPILOT_OFFLINE: "true", COPILOT_ALLOW_ALL: "true", COPILOT_MODEL: "gpt-5.4", XDG_CACHE_HOME: unpacked },
        ...{ COPILOT_PROVIDER_BASE_URL: `${url}/v1`, COPILOT_PROVIDER_API_KEY: "dummy" },
      },
    }),
    shell: (command) => ({ tool: "bash", input: { command, description: "Try" } }),
    write: (path) => ({ tool: "apply_patch", input: addition(path) }),
    mcp: (server) => ({ tool: `${server}-add`, input: {} }),
    delegate: [
      {
        tool: "task",
        input: { name: "part", description: "Part", agent_type: "general-purpose", mode: "sync", prompt: SUBTASK },
      },
    ],
  },
  opencode: {
    settings: (servers) => ({
      ".config/opencode/opencode.json": {
        permission: "allow",
        provider: {
          s: {
            npm: "@ai-sdk/openai-compatible",
            options: { baseURL: "{env:MODEL_URL}", apiKey: "dummy" },
            models: { "gpt-5.4": {} },
          },
        },
        mcp: mapValues(servers, (command) => ({ type: "local", command, timeout: 60_000 })),
      },
    }),
    start: (url, args) => ({
      args: ["run", "-m", "s/gpt-5.4", ...args, "Go"],
      env: { MODEL_URL: `${url}/v1`, OPENCODE_DISABLE_MODELS_FETCH: "1", npm_config_offline: "true" },
    }),
    shell: (command, workdir) => ({ tool: "bash", input: { command, workdir } }),
    write: (path) => ({ tool: "apply_patch", input: { patchText: addition(path) } }),
    mcp: (server) => ({ tool: `${server}_add`, input: {} }),
    delegate: [{ tool: "task", input: { description: "Part", subagent_type: "general", prompt: SUBTASK } }],
  },
};

/** A scratch home and project in which one client is set up. */
export function machineWith(id, variables = {}, servers = {}) {
  const client = OTHER_CLIENTS[id];
  const [HOME, cwd] = [scratchFolder(), scratchFolder()];
  const programs = { SAYSO_CODEX: clientProgram("codex"), SAYSO_OPENCODE: clientProgram("opencode") };
  const env = { ...client.env, ...programs, ...variables, HOME };
  for (const [name, content] of Object.entries(client.settings(servers))) put(join(HOME, name), content);
  const sayso = (args, more) => runSayso(args, { env: { ...env, ...more }, cwd });

  /** One headless run. `launcher` is the words before the client's own. `told` is what the model heard of each call. */
  async function play(calls, { launcher = [], args = [], env: more, subagentCalls } = {}) {
    const model = await startOtherModel(calls, subagentCalls);
    const start = client.start(model.url, args);
    const [program, ...words] = [...launcher, clientProgram(id), ...start.args];
    const child = spawn(program, words, {
      cwd,
      stdio: ["ignore", "pipe", "pipe"],
      timeout: 280_000,
      env: scratchEnvironment({ ...env, ...start.env, ...more }),
    });
    const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "exit")]);
    model.close();
    return { code, output: stdout + stderr, told: model.told };
  }

  async function findings(more) {
    const { stdout } = await sayso(
      ["doctor", "--json", "--require-hook", "--client", id, "--system-root", scratchFolder()],
      more,
    );
    return JSON.parse(stdout).clients[0].findings;
  }
  const gaps = async (more) => (await findings(more)).filter(({ level }) => level === "gap").map(({ code }) => code);
  return { ...client, HOME, cwd, env, sayso, play, findings, gaps };
}
