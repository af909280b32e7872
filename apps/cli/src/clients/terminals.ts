import { join } from "node:path";
import type { Client } from "./client.ts";
import type { Unreadable } from "./config-file.ts";
import { pathsIn } from "./folders.ts";
import { foldersUpFrom, gitRoot, systemFolder } from "./machine.ts";
import { listIn, readLists } from "./servers.ts";
import { parseTomlConfig } from "./toml.ts";

// Both read a project's file only in a folder that the user trusts, so a user's server of the same name still counts.

export const codex: Client = {
  id: "codex",
  name: "Codex",
  read({ cwd, home, env, systemRoot }) {
    const top = gitRoot(cwd) ?? cwd;
    const projectFolders = foldersUpFrom(cwd).filter((folder) => folder.startsWith(top));
    const lists = [
      ...projectFolders.map((folder) => listIn("project", join(folder, ".codex", "config.toml"), ["mcp_servers"])),
      listIn("user", join(env.CODEX_HOME || join(home, ".codex"), "config.toml"), ["mcp_servers"]),
      ...["managed_config.toml", "config.toml"].map((name) =>
        listIn("managed", join(systemRoot, "etc", "codex", name), ["mcp_servers"]),
      ),
    ];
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
    const { cwd, home, env } = machine;
    const unreadable: Unreadable[] = [];
    const folder = join(env.GEMINI_CLI_HOME || home, ".gemini");
    const system = systemFolder(machine, {
      linux: "etc/gemini-cli",
      darwin: "Library/Application Support/GeminiCli",
      win32: "ProgramData/gemini-cli",
    });
    const extensions = pathsIn(join(folder, "extensions"), unreadable);
    const lists = [
      listIn("managed", env.GEMINI_CLI_SYSTEM_SETTINGS_PATH || join(system, "settings.json")),
      listIn("project", join(cwd, ".gemini", "settings.json")),
      listIn("user", join(folder, "settings.json")),
      listIn("managed", join(system, "system-defaults.json")),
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
