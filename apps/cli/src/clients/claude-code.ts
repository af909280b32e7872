import { readFileSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { readConfig, stringsIn, type Table, type Unreadable, valueAt } from "./config-file.ts";
import { pathsIn } from "./folders.ts";
import { foldersUpFrom, gitRoot, type Machine, systemFolder } from "./machine.ts";
import { type ClientServers, markShadowed, type Scope, type ServerList, serversIn } from "./servers.ts";

export interface SettingsFile {
  file: string;
  scope: Scope;
  settings: Table;
}

export function claudeCodeFolder({ env, home }: Machine): string {
  return env.CLAUDE_CONFIG_DIR || join(home, ".claude");
}

/** Claude Code's own state, which also holds the user's MCP servers. */
export function claudeCodeUserFile({ env, home }: Machine): string {
  return join(env.CLAUDE_CONFIG_DIR || home, ".claude.json");
}

function managedFolder(machine: Machine): string {
  return systemFolder(machine, {
    linux: "etc/claude-code",
    darwin: "Library/Application Support/ClaudeCode",
    win32: "Program Files/ClaudeCode",
  });
}

export function claudeCodeSettingsFile(machine: Machine, scope: "user" | "project" | "local"): string {
  if (scope === "user") return join(claudeCodeFolder(machine), "settings.json");
  return join(machine.cwd, ".claude", scope === "local" ? "settings.local.json" : "settings.json");
}

function managedSettingsFiles(machine: Machine, unreadable: Unreadable[]): string[] {
  const folder = managedFolder(machine);
  const dropIns = pathsIn(join(folder, "managed-settings.d"), unreadable).filter((file) => file.endsWith(".json"));
  return [join(folder, "managed-settings.json"), ...dropIns].reverse();
}

/** The settings files that exist, strongest first. */
export function claudeCodeSettings(machine: Machine): { files: SettingsFile[]; unreadable: Unreadable[] } {
  const unreadable: Unreadable[] = [];
  // In the home folder, the project's file is the user's.
  const scopes = new Map<string, Scope>([
    ...managedSettingsFiles(machine, unreadable).map((file) => [file, "managed"] as const),
    ...(["local", "project", "user"] as const).map((scope) => [claudeCodeSettingsFile(machine, scope), scope] as const),
  ]);
  const files = [...scopes].flatMap(([file, scope]) => {
    const settings = readConfig(file, unreadable);
    return settings ? [{ file, scope, settings }] : [];
  });
  return { files, unreadable };
}

/** All the worktrees of a repository share one project's settings, under the main one's path. */
function repositoryFolder(cwd: string): string | undefined {
  const root = gitRoot(cwd);
  if (!root || !statSync(join(root, ".git")).isFile()) return root;
  const main = /^gitdir: (.+)[\\/]\.git[\\/]worktrees[\\/]/.exec(readFileSync(join(root, ".git"), "utf8"))?.[1];
  return main ? resolve(root, main) : root;
}

/**
 * Every MCP server that Claude Code's files define for the project, strongest first. The effective ones are neither
 * `disabled` nor `shadowed`. Servers from plugins, connectors and `--mcp-config` are in none of these files.
 */
export function claudeCodeServers(machine: Machine): ClientServers {
  const unreadable: Unreadable[] = [];
  const userFile = claudeCodeUserFile(machine);
  const managedFile = join(managedFolder(machine), "managed-mcp.json");
  const projectFiles = foldersUpFrom(machine.cwd).map((folder) => join(folder, ".mcp.json"));
  const configs = new Map([managedFile, userFile, ...projectFiles].map((file) => [file, readConfig(file, unreadable)]));

  const projectFolder = repositoryFolder(machine.cwd) ?? machine.cwd;
  const project = ["projects", machine.platform === "win32" ? projectFolder.replaceAll("\\", "/") : projectFolder];
  const lists: ServerList[] = [
    { file: managedFile, scope: "managed", at: ["mcpServers"] },
    { file: userFile, scope: "local", at: [...project, "mcpServers"] },
    ...projectFiles.map((file): ServerList => ({ file, scope: "project", at: ["mcpServers"] })),
    { file: userFile, scope: "user", at: ["mcpServers"] },
  ];

  const projectState = valueAt(configs.get(userFile), project);
  const switchedOff = new Set(stringsIn(valueAt(projectState, ["disabledMcpServers"])));
  const declined = new Set(
    [projectState, ...claudeCodeSettings(machine).files.map(({ settings }) => settings)].flatMap((settings) =>
      stringsIn(valueAt(settings, ["disabledMcpjsonServers"])),
    ),
  );
  const exclusive = configs.get(managedFile) !== undefined;
  const servers = lists
    .flatMap((list) => serversIn(configs.get(list.file), list, unreadable))
    .map((server) => ({
      ...server,
      // Claude Code has no switch inside an entry.
      disabled:
        switchedOff.has(server.name) ||
        (server.scope === "project" && declined.has(server.name)) ||
        (exclusive && server.scope !== "managed"),
    }));
  const files = [...configs].filter(([, config]) => config).map(([file]) => file);
  return { files, servers: markShadowed(servers), unreadable };
}
