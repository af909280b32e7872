import type { Client } from "../clients/client.ts";
import type { Table, Unreadable } from "../clients/config-file.ts";
import type { FileChange } from "../clients/edit-file.ts";
import type { Machine } from "../clients/machine.ts";
import type { Scope } from "../clients/servers.ts";
import type { Finding } from "../shared/findings.ts";

export const INSTALL_SCOPES = ["user", "project", "local"] as const;
export type InstallScope = (typeof INSTALL_SCOPES)[number];

export interface HookOptions {
  timeout: number;
  keepPrompts: boolean;
  /** The socket of a `sayso run`. */
  gate?: string;
  /** Absent for Claude Code. */
  client?: string;
}

/** What doctor learns from a client's hook settings. */
export interface HookReport {
  findings: Finding[];
  isInstalled: boolean;
  /** The settings files that the client loads, strongest first. */
  settings: { file: string; scope: Scope; settings: Table }[];
  unreadable?: Unreadable[];
  /** Whether a sound hook gets this MCP server's calls. */
  covers(server: string): boolean;
  /** Where the client's own rules would refuse what Sayso allows. */
  conflicts(proxiedServers: string[]): Finding[];
}

/** All that `sayso hook install`, `sayso hook uninstall` and doctor need to know of one client's hooks. */
export interface HookAdapter {
  client: Client;
  /** Whether the client is in use here, even if it has no file for MCP servers. */
  isPresent?(machine: Machine): boolean;
  fileFor(machine: Machine, scope: InstallScope): string;
  /** The file's text with the hook in it. `program` is the words that start Sayso. */
  add(file: string, text: string, program: string[], options: HookOptions): string;
  remove(file: string, text: string): string;
  /** What must change in other files along with the hook's own. */
  alsoChanges?(machine: Machine, change: FileChange): Promise<FileChange[]>;
  installedIn(machine: Machine): { file: string; scope: Scope }[];
  /** What would keep the client from running the hook once the scope's file holds `text`. */
  obstacles(machine: Machine, scope: InstallScope, text: string): Finding[] | Promise<Finding[]>;
  /** `ownProgram` is the `sayso` that is running. */
  examine(machine: Machine, ownProgram: string): HookReport | Promise<HookReport>;
}
