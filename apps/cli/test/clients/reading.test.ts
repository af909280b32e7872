import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { SAYSO_MCP } from "@sayso/testkit";
import { describe, expect, test } from "vitest";
import { CLIENTS } from "../../src/clients/all.ts";
import { claudeCodeServers } from "../../src/clients/claude-code.ts";
import { runsProxy } from "../../src/clients/proxied.ts";
import { Workstation } from "./workstation.ts";

const files = { command: "files-server" };
const LIST = { mcpServers: { files } };
const TOML = '[mcp_servers.files]\ncommand = "files-server"\n';

function found(station: Workstation, platform: NodeJS.Platform = "linux", env = {}) {
  return CLIENTS.flatMap((client) =>
    client
      .read(station.machine(platform, env))
      .servers.map(({ scope, entry }) => `${client.id} ${scope} ${entry.command}`),
  );
}

test.each<[NodeJS.Platform, string, unknown, string]>([
  ["linux", "~/.claude.json", LIST, "claude-code user"],
  ["linux", "./.mcp.json", LIST, "claude-code project"],
  ["linux", "../.mcp.json", LIST, "claude-code project"],
  ["linux", "/etc/claude-code/managed-mcp.json", LIST, "claude-code managed"],
  ["darwin", "/Library/Application Support/ClaudeCode/managed-mcp.json", LIST, "claude-code managed"],
  ["win32", "/Program Files/ClaudeCode/managed-mcp.json", LIST, "claude-code managed"],
  ["linux", "~/.config/Claude/claude_desktop_config.json", LIST, "claude-desktop user"],
  ["darwin", "~/Library/Application Support/Claude/claude_desktop_config.json", LIST, "claude-desktop user"],
  ["win32", "~/AppData/Roaming/Claude/claude_desktop_config.json", LIST, "claude-desktop user"],
  [
    "win32",
    "~/AppData/Local/Packages/Claude_abc/LocalCache/Roaming/Claude/claude_desktop_config.json",
    LIST,
    "claude-desktop user",
  ],
  [
    "darwin",
    "~/Library/Application Support/Claude/Claude Extensions/files/manifest.json",
    { server: { mcp_config: files } },
    "claude-desktop plugin",
  ],
  ["linux", "~/.cursor/mcp.json", LIST, "cursor user"],
  ["win32", "./.cursor/mcp.json", LIST, "cursor project"],
  ["linux", "./.vscode/mcp.json", { servers: { files } }, "vscode project"],
  ["linux", "~/.config/Code/User/mcp.json", { servers: { files } }, "vscode user"],
  ["darwin", "~/Library/Application Support/Code/User/profiles/a1/mcp.json", { servers: { files } }, "vscode user"],
  ["win32", "~/AppData/Roaming/Code - Insiders/User/settings.json", { mcp: { servers: { files } } }, "vscode user"],
  ["linux", "~/.codeium/windsurf/mcp_config.json", LIST, "windsurf user"],
  ["darwin", "~/.config/devin/mcp_config.json", LIST, "windsurf user"],
  ["win32", "~/AppData/Roaming/devin/mcp_config.json", LIST, "windsurf user"],
  ["linux", "./.devin/mcp_config.json", LIST, "windsurf project"],
  ["darwin", "~/.codex/config.toml", TOML, "codex user"],
  ["linux", "./.codex/config.toml", TOML, "codex project"],
  ["linux", "/etc/codex/config.toml", TOML, "codex managed"],
  ["linux", "~/.gemini/settings.json", LIST, "gemini user"],
  ["linux", "./.gemini/settings.json", LIST, "gemini project"],
  ["linux", "~/.gemini/extensions/files/gemini-extension.json", LIST, "gemini plugin"],
  ["linux", "/etc/gemini-cli/settings.json", LIST, "gemini managed"],
  ["darwin", "/Library/Application Support/GeminiCli/settings.json", LIST, "gemini managed"],
  ["win32", "/ProgramData/gemini-cli/settings.json", LIST, "gemini managed"],
])("on %s it reads %s", (platform, file, content, expected) => {
  expect(found(new Workstation({ [file]: content }), platform)).toEqual([`${expected} files-server`]);
});

test.each<[string, NodeJS.Platform, string, unknown, string]>([
  ["CLAUDE_CONFIG_DIR", "linux", ".claude.json", LIST, "claude-code"],
  ["CODEX_HOME", "linux", "config.toml", TOML, "codex"],
  ["XDG_CONFIG_HOME", "linux", "Claude/claude_desktop_config.json", LIST, "claude-desktop"],
  ["APPDATA", "win32", "Claude/claude_desktop_config.json", LIST, "claude-desktop"],
])("%s moves a client's files", (variable, platform, file, content, client) => {
  const station = new Workstation({ [`~/moved/${file}`]: content });
  expect(found(station, platform, { [variable]: station.path("~/moved") })).toEqual([`${client} user files-server`]);
});

test.each([
  ["a byte order mark and CRLF", '\uFEFF{\r\n"mcpServers": {"files": {"command": "files-server"}}\r\n}'],
  ["comments and trailing commas", '// mine\n{"mcpServers": {/* one */ "files": {"command": "files-server",},},}'],
])("it reads a file with %s", (_, text) => {
  expect(found(new Workstation({ "~/.cursor/mcp.json": text }))).toEqual(["cursor user files-server"]);
});

test.each<[string, unknown, string]>([
  [
    "~/.cursor/mcp.json",
    '{\n  "mcpServers": { "a": hunter2 }\n}',
    "is not valid JSON: invalid symbol at line 2, column 24",
  ],
  ["~/.cursor/mcp.json", "[]", "does not hold a JSON object"],
  ["~/.cursor/mcp.json", { mcpServers: [files] }, 'has a "mcpServers" that is not a table of servers by name'],
  ["~/.cursor/mcp.json", Buffer.from("\uFEFF{}", "utf16le"), "is not UTF-8 text"],
  ["~/.cursor/mcp.json", `// deep\n${"[".repeat(100_000)}`, "is nested too deeply"],
  ["~/.cursor/mcp.json/inside", "", "is not a file"],
  ["~/.codex/config.toml", "token = hunter2", "is not valid TOML: invalid value at line 1, column 9"],
])("a faulty %s is named with its cause and never quoted (%#)", (file, content, problem) => {
  const machine = new Workstation({ [file]: content }).machine();
  expect(CLIENTS.flatMap((client) => client.read(machine).unreadable).map((fault) => fault.problem)).toEqual([problem]);
});

describe("Claude Code", () => {
  const effective = (station: Workstation) =>
    claudeCodeServers(station.machine())
      .servers.filter(({ disabled, shadowed }) => !disabled && !shadowed)
      .map(({ name, scope }) => `${name} ${scope}`);

  function layered(projectState = {}) {
    const station = new Workstation({ "./.mcp.json": { mcpServers: { a: files, b: files } } });
    const projects = {
      [station.project]: { mcpServers: { a: files }, ...projectState },
      "/elsewhere": { mcpServers: { d: files } },
    };
    station.write("~/.claude.json", { mcpServers: { a: files, b: files, c: files }, projects });
    return station;
  }

  test("local beats project, which beats user", () => {
    expect(effective(layered())).toEqual(["a local", "b project", "c user"]);
  });

  test("a declined project server gives way to the user's, and a disabled one is not used", () => {
    expect(effective(layered({ disabledMcpjsonServers: ["b"], disabledMcpServers: ["c"] }))).toEqual([
      "a local",
      "b user",
    ]);
  });

  test("a managed list is the only one", () => {
    const station = layered();
    station.write("/etc/claude-code/managed-mcp.json", { mcpServers: { m: files } });
    expect(effective(station)).toEqual(["m managed"]);
  });

  test("local servers are found from a folder inside the repository", () => {
    const station = layered();
    mkdirSync(station.path("./.git"));
    const { servers } = claudeCodeServers({ ...station.machine(), cwd: station.path("./src") });
    expect(servers[0]).toMatchObject({ name: "a", scope: "local" });
  });

  test("and from another worktree of it", () => {
    const station = layered();
    station.write("../branch/.git", `gitdir: ${station.project}/.git/worktrees/branch\n`);
    const { servers } = claudeCodeServers({ ...station.machine(), cwd: station.path("../branch") });
    expect(servers[0]).toMatchObject({ name: "a", scope: "local" });
  });

  test("an enabled plugin's servers are listed", () => {
    const station = new Workstation({
      "~/plugin/.mcp.json": { db: files },
      "~/.claude/settings.json": { enabledPlugins: { "tools@market": true } },
    });
    const copies = [{ installPath: station.path("~/plugin") }];
    station.write("~/.claude/plugins/installed_plugins.json", {
      plugins: { "tools@market": copies, "off@market": copies },
    });
    expect(CLIENTS[0]?.read(station.machine()).servers.map(({ name }) => name)).toEqual(["plugin:tools:db"]);
  });
});

describe("an entry counts as proxied only if it really starts sayso-mcp", () => {
  const station = new Workstation().install();
  station.write("./fake/sayso-mcp", "#!/bin/sh\n", 0o755);
  station.write("./fake/dist/sayso-mcp.cjs", "");

  test.each([
    [true, { command: "sayso-mcp", args: ["--", "x"] }],
    [true, { type: "stdio", command: process.execPath, args: [SAYSO_MCP, "--", "x"] }],
    [true, { command: `\${UNSET:-sayso-mcp}` }],
    [false, { command: "echo", args: ["sayso-mcp"] }],
    [false, { command: "npx", args: ["sayso-mcp"] }],
    [false, { command: "node", args: ["server.js", SAYSO_MCP] }],
    [false, { command: "sh", args: ["-c", "sayso-mcp --help; server"] }],
    [false, { command: "./fake/sayso-mcp" }],
    [false, { command: "node", args: ["fake/dist/sayso-mcp.cjs"] }],
    [false, { command: "sayso-mcp", env: { PATH: station.path("./fake") } }],
    [false, { command: "sayso-mcp", url: "https://mcp.example.com" }],
    [false, { command: "/moved/sayso-mcp" }],
  ])("%s for %j", (expected, entry) => {
    expect(runsProxy(entry, station.machine())).toBe(expected);
  });

  test("on Windows, through npm's batch file", () => {
    const windows = new Workstation({ "~/npm/sayso-mcp.cmd": "", "~/npm/node_modules/other": "" });
    const machine = windows.machine("win32", { PATH: windows.path("~/npm") });
    const entry = { command: "cmd", args: ["/C", "sayso-mcp", "--", "x"] };
    expect(runsProxy(entry, machine)).toBe(false);
    symlinkSync(join(SAYSO_MCP, "../.."), windows.path("~/npm/node_modules/sayso"));
    expect(runsProxy(entry, machine)).toBe(true);
  });
});

test.each([
  ["~/.copilot/mcp-config.json", undefined],
  ["~/moved/mcp-config.json", "~/moved"],
])("Copilot CLI reads %s, and so does VS Code where it is installed", (file, moved) => {
  const station = new Workstation({ [file]: LIST });
  const env = moved && { COPILOT_HOME: station.path(moved) };
  expect(found(station, "linux", env)).toEqual(["copilot user files-server"]);
  station.write("~/.config/Code/User/settings.json", {});
  expect(found(station, "linux", env)).toEqual(["vscode user files-server", "copilot user files-server"]);
});
