import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Client } from "./client.ts";
import { type SettingsPlace, stringsIn, type Table, type Unreadable } from "./config-file.ts";
import { pathsIn } from "./folders.ts";
import { foldersUpFrom, gitRoot, type Machine, systemFolder } from "./machine.ts";
import { listIn, readLists } from "./servers.ts";
import { parseTomlConfig } from "./toml.ts";

// Most read a project's file only in a folder that the user trusts, so a user's server of the same name still counts.

export const codexFolder = ({ home, env }: Machine): string => env.CODEX_HOME || join(home, ".codex");
export const geminiFolder = ({ home, env }: Machine): string => join(env.GEMINI_CLI_HOME || home, ".gemini");
export const copilotFolder = ({ home, env }: Machine): string => env.COPILOT_HOME || join(home, ".copilot");
export const opencodeFolder = ({ home, env }: Machine): string =>
  join(env.XDG_CONFIG_HOME || join(home, ".config"), "opencode");

/** From this folder up to the checkout's top. */
export function projectFolders({ cwd }: Machine): string[] {
  const top = gitRoot(cwd) ?? cwd;
  return foldersUpFrom(cwd).filter((folder) => folder.startsWith(top));
}

/** Strongest first. */
export function codexSettingsFiles(machine: Machine): SettingsPlace[] {
  const system = join(machine.systemRoot, "etc", "codex");
  return [
    ...projectFolders(machine).map((folder): SettingsPlace => ["project", join(folder, ".codex", "config.toml")]),
    ["user", join(codexFolder(machine), "config.toml")],
    ["managed", join(system, "managed_config.toml")],
    ["managed", join(system, "config.toml")],
  ];
}

/** Strongest first. */
export function geminiSettingsFiles(machine: Machine): SettingsPlace[] {
  const system = systemFolder(machine, {
    linux: "etc/gemini-cli",
    darwin: "Library/Application Support/GeminiCli",
    win32: "ProgramData/gemini-cli",
  });
  return [
    ["managed", machine.env.GEMINI_CLI_SYSTEM_SETTINGS_PATH || join(system, "settings.json")],
    ["project", join(machine.cwd, ".gemini", "settings.json")],
    ["user", join(geminiFolder(machine), "settings.json")],
    ["managed", machine.env.GEMINI_CLI_SYSTEM_DEFAULTS_PATH || join(system, "system-defaults.json")],
  ];
}

export const codex: Client = {
  id: "codex",
  name: "Codex",
  read(machine) {
    const lists = codexSettingsFiles(machine).map(([scope, file]) => listIn(scope, file, ["mcp_servers"]));
    return readLists(lists, [], parseTomlConfig);
  },
  // The default has changed between versions, and this is the shortest.
  timeoutSeconds: (entry) => Number(entry.tool_timeout_sec) || 60,
  timeoutSetting: (seconds) => `tool_timeout_sec = ${seconds}`,
  passesEnvironment: false,
  hasBuiltInTools: true,
  remote: { url: "url", headers: "http_headers" },
};

export const gemini: Client = {
  id: "gemini",
  name: "Gemini CLI",
  read(machine) {
    const unreadable: Unreadable[] = [];
    const extensions = pathsIn(join(geminiFolder(machine), "extensions"), unreadable);
    const lists = [
      ...geminiSettingsFiles(machine).map(([scope, file]) => listIn(scope, file)),
      ...extensions.map((extension) => listIn("plugin", join(extension, "gemini-extension.json"))),
    ];
    return readLists(lists, unreadable);
  },
  timeoutSeconds: (entry) => (Number(entry.timeout) || 600_000) / 1000,
  timeoutSetting: (seconds) => `"timeout": ${seconds * 1000}`,
  passesEnvironment: false,
  hasBuiltInTools: true,
  remote: { url: "httpUrl", headers: "headers" },
};

export const copilot: Client = {
  id: "copilot",
  name: "Copilot CLI",
  read(machine) {
    const own = join(copilotFolder(machine), "mcp-config.json");
    // Claude Code's file is no sign that Copilot is in use.
    const inProject = existsSync(copilotFolder(machine)) ? [".mcp.json", join(".github", "mcp.json")] : [];
    return readLists([...inProject.map((name) => listIn("project", join(machine.cwd, name))), listIn("user", own)]);
  },
  timeoutSeconds: (entry) => Number(entry.timeout) / 1000 || undefined,
  timeoutSetting: (seconds) => `"timeout": ${seconds * 1000}`,
  passesEnvironment: false,
  hasBuiltInTools: true,
  remote: { url: "url", headers: "headers" },
};

/** opencode gives a program and its words as one list. */
function inUsualShape({ type, command, environment, ...rest }: Table): Table {
  const [program, ...args] = stringsIn(command);
  return type === "local" ? { ...rest, command: program, args, env: environment } : { ...rest, type: "http" };
}

export const opencode: Client = {
  id: "opencode",
  name: "opencode",
  read(machine) {
    const places: SettingsPlace[] = [
      ...projectFolders(machine)
        .flatMap((folder) => [join(folder, ".opencode"), folder])
        .map((folder): SettingsPlace => ["project", folder]),
      ["user", opencodeFolder(machine)],
    ];
    const found = readLists(
      places.flatMap(([scope, folder]) =>
        ["opencode.jsonc", "opencode.json"].map((name) => listIn(scope, join(folder, name), ["mcp"])),
      ),
    );
    const cannotWrap = "Run `sayso hook install --client opencode`, which covers its servers too.";
    const servers = found.servers.map((server) => ({ ...server, entry: inUsualShape(server.entry), cannotWrap }));
    return { ...found, servers };
  },
  timeoutSeconds: (entry) => Number(entry.timeout) / 1000 || undefined,
  passesEnvironment: true,
  hasBuiltInTools: true,
  remote: { url: "url", headers: "headers" },
};
