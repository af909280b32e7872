import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Client } from "./client.ts";
import type { Unreadable } from "./config-file.ts";
import { pathsIn } from "./folders.ts";
import { appFolder } from "./machine.ts";
import { listIn, readLists } from "./servers.ts";
import { copilotFolder } from "./terminals.ts";

// The editors do not document which of two servers with one name wins, so both count.
const EDITOR = { timeoutSeconds: (): undefined => undefined, hasBuiltInTools: true };

/** `folder` is the home folder or a project's. */
export const cursorHooksFile = (folder: string): string => join(folder, ".cursor", "hooks.json");

export const cursor: Client = {
  ...EDITOR,
  id: "cursor",
  name: "Cursor",
  read: ({ cwd, home }) =>
    readLists([listIn("project", join(cwd, ".cursor", "mcp.json")), listIn("user", join(home, ".cursor", "mcp.json"))]),
  passesEnvironment: false,
  remote: { url: "url", headers: "headers" },
};

export const vsCode: Client = {
  ...EDITOR,
  id: "vscode",
  name: "VS Code",
  read(machine) {
    const { cwd, home } = machine;
    const unreadable: Unreadable[] = [];
    const editions = ["Code", "Code - Insiders"].map((name) => join(appFolder(machine), name, "User"));
    const remoteEdition = join(home, ".vscode-server", "data", "User");
    const installed = [...editions, remoteEdition].filter(existsSync);
    const profiles = installed.flatMap((folder) => [folder, ...pathsIn(join(folder, "profiles"), unreadable)]);
    return readLists(
      [
        listIn("project", join(cwd, ".vscode", "mcp.json"), ["servers"]),
        // Claude Code's file is no sign that VS Code is in use, and nor is Copilot CLI's.
        ...(installed.length > 0 ? [listIn("project", join(cwd, ".mcp.json"))] : []),
        ...profiles.flatMap((folder) => [
          listIn("user", join(folder, "mcp.json"), ["servers"]),
          listIn("user", join(folder, "settings.json"), ["mcp", "servers"]),
        ]),
        ...(installed.length > 0 ? [listIn("user", join(copilotFolder(machine), "mcp-config.json"))] : []),
      ],
      unreadable,
    );
  },
  passesEnvironment: true,
  remote: { url: "url", headers: "headers" },
};

export const windsurf: Client = {
  ...EDITOR,
  id: "windsurf",
  name: "Windsurf",
  read(machine) {
    const { cwd, home, platform } = machine;
    const settings = platform === "darwin" ? join(home, ".config") : appFolder(machine);
    return readLists([
      listIn("project", join(cwd, ".devin", "mcp_config.json")),
      listIn("user", join(settings, "devin", "mcp_config.json")),
      listIn("user", join(home, ".codeium", "windsurf", "mcp_config.json")),
    ]);
  },
  passesEnvironment: false,
  remote: { url: "serverUrl", headers: "headers" },
};
