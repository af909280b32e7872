import { existsSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { claudeCodeFolder, claudeCodeServers, claudeCodeSettings } from "./claude-code.ts";
import type { Client } from "./client.ts";
import { isTable, readConfig, readText, strictJsonFault, stringsIn, type Unreadable, valueAt } from "./config-file.ts";
import { variablesOfAll } from "./entry.ts";
import { pathsIn } from "./folders.ts";
import { appFolder, type Machine } from "./machine.ts";
import { type ConfiguredServer, isFromProject, listIn, readLists, serversIn } from "./servers.ts";

/** The strongest value of one of Claude Code's settings. */
export function claudeCodeSetting(machine: Machine, path: string[]): unknown {
  return claudeCodeSettings(machine)
    .files.map(({ settings }) => valueAt(settings, path))
    .find((value) => value !== undefined);
}

function serversOfPlugin(id: string, folder: string, unreadable: Unreadable[]): ConfiguredServer[] {
  const manifest = join(folder, ".claude-plugin", "plugin.json");
  const declared = readConfig(manifest, unreadable)?.mcpServers;
  const files = new Set([".mcp.json", ...stringsIn([declared].flat())].map((name) => resolve(folder, name)));
  const inFiles = [...files]
    .filter((file) => file.endsWith(".json"))
    .flatMap((file) => {
      const config = readConfig(file, unreadable);
      return serversIn(config, { file, scope: "plugin", at: config?.mcpServers ? ["mcpServers"] : [] }, unreadable);
    });
  const inManifest = isTable(declared)
    ? serversIn(declared, { file: manifest, scope: "plugin", at: [] }, unreadable)
    : [];
  return [...inFiles, ...inManifest].map((server) => ({
    ...server,
    name: `plugin:${id.split("@")[0]}:${server.name}`,
  }));
}

function pluginServers(machine: Machine, unreadable: Unreadable[]): ConfiguredServer[] {
  const installed = readConfig(
    join(claudeCodeFolder(machine), "plugins", "installed_plugins.json"),
    unreadable,
  )?.plugins;
  return Object.entries(isTable(installed) ? installed : {}).flatMap(([id, copies]) => {
    const folder = valueAt([copies].flat()[0], ["installPath"]);
    const enabled = claudeCodeSetting(machine, ["enabledPlugins", id]);
    return enabled && typeof folder === "string" ? serversOfPlugin(id, folder, unreadable) : [];
  });
}

export const claudeCode: Client = {
  id: "claude-code",
  name: "Claude Code",
  read(machine) {
    const { files, servers, unreadable } = claudeCodeServers(machine);
    const settings = claudeCodeSettings(machine);
    const plugins = pluginServers(machine, unreadable);
    const refused: Unreadable[] = [];
    const known = new Set(servers.map(({ file }) => file));
    const extraFiles = machine.extraFiles?.filter((file) => !known.has(file)) ?? [];
    const extra = readLists(
      extraFiles.map((file) => listIn("project", file)),
      unreadable,
    );
    for (const file of [...files, ...extra.files]) {
      const fault = strictJsonFault(readText(file) ?? "");
      if (fault) refused.push({ file, problem: fault });
    }
    return {
      refused,
      files: [
        ...files,
        ...extra.files,
        ...settings.files.map(({ file }) => file),
        ...[claudeCodeFolder(machine)].filter(existsSync),
      ],
      servers: [...extra.servers, ...servers, ...plugins],
      unreadable: [...unreadable, ...settings.unreadable],
    };
  },
  timeoutSeconds(entry, machine) {
    const general = claudeCodeSetting(machine, ["env", "MCP_TOOL_TIMEOUT"]) ?? machine.env.MCP_TOOL_TIMEOUT;
    return (Number(entry.timeout ?? general) || 100_000_000) / 1000;
  },
  timeoutSetting: (seconds) => `"timeout": ${seconds * 1000}`,
  passesEnvironment: true,
  ownVariables: (machine) =>
    variablesOfAll(claudeCodeSettings(machine).files.filter(({ scope }) => !isFromProject(scope))),
  hasBuiltInTools: true,
  remote: { url: "url", headers: "headers" },
};

function desktopFolders(machine: Machine, unreadable: Unreadable[]): string[] {
  const local = machine.env.LOCALAPPDATA || join(machine.home, "AppData", "Local");
  const packages = machine.platform === "win32" ? pathsIn(join(local, "Packages"), unreadable) : [];
  const fromStore = packages.filter((folder) => basename(folder).startsWith("Claude_"));
  return [appFolder(machine), ...fromStore.map((folder) => join(folder, "LocalCache", "Roaming"))].map((folder) =>
    join(folder, "Claude"),
  );
}

function desktopExtension(folder: string, unreadable: Unreadable[]): ConfiguredServer[] {
  const file = join(folder, "manifest.json");
  const at = ["server", "mcp_config"];
  const entry = valueAt(readConfig(file, unreadable), at);
  if (!isTable(entry)) return [];
  const name = basename(folder);
  const disabled = readConfig(join(`${dirname(folder)} Settings`, `${name}.json`), unreadable)?.isEnabled === false;
  return [{ file, scope: "plugin", at, name, entry, disabled, shadowed: false }];
}

export const claudeDesktop: Client = {
  id: "claude-desktop",
  name: "Claude Desktop",
  read(machine) {
    const unreadable: Unreadable[] = [];
    const folders = desktopFolders(machine, unreadable);
    const lists = folders.map((folder) => listIn("user", join(folder, "claude_desktop_config.json")));
    const { files, servers } = readLists(lists, unreadable);
    const extensions = folders
      .flatMap((folder) => pathsIn(join(folder, "Claude Extensions"), unreadable))
      .flatMap((folder) => desktopExtension(folder, unreadable));
    return { files, servers: [...servers, ...extensions], unreadable };
  },
  timeoutSeconds: () => 60,
  passesEnvironment: false,
  hasBuiltInTools: false,
  remote: { url: "url", headers: "headers" },
};
