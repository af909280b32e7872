import {
  isTable,
  parseJsonConfig,
  readConfig,
  type Scope,
  type Table,
  type Unreadable,
  valueAt,
} from "./config-file.ts";

export type { Scope };

/** Whether a settings file of this scope lies in the project's folder, so that a cloned repository can bring it. */
export function isFromProject(scope: Scope): boolean {
  return scope === "project" || scope === "local";
}

/** A table of MCP servers in a file. */
export interface ServerList {
  file: string;
  scope: Scope;
  /** The keys that lead to the table. */
  at: string[];
}

export interface ConfiguredServer extends ServerList {
  name: string;
  entry: Table;
  disabled: boolean;
  /** Another definition of the same name takes precedence. */
  shadowed: boolean;
  /** What to do instead, if the file spells the entry in a way that `sayso wrap` cannot edit. */
  cannotWrap?: string;
}

export interface ClientServers {
  /** The configuration files that exist. */
  files: string[];
  servers: ConfiguredServer[];
  unreadable: Unreadable[];
  /** Files that Sayso can read, and the client will not. */
  refused?: Unreadable[];
}

export function serversIn(config: Table | undefined, list: ServerList, faulty: Unreadable[]): ConfiguredServer[] {
  const table = valueAt(config, list.at) ?? {};
  if (!isTable(table)) {
    faulty.push({ file: list.file, problem: `has a "${list.at.at(-1)}" that is not a table of servers by name` });
    return [];
  }
  return Object.entries(table).map(([name, value]) => {
    const entry = isTable(value) ? value : {};
    return { ...list, name, entry, disabled: entry.disabled === true || entry.enabled === false, shadowed: false };
  });
}

/** Takes servers in order of precedence. */
export function markShadowed(servers: ConfiguredServer[]): ConfiguredServer[] {
  const taken = new Set<string>();
  return servers.map((server) => {
    const shadowed = taken.has(server.name);
    if (!server.disabled) taken.add(server.name);
    return { ...server, shadowed };
  });
}

export function readLists(
  lists: ServerList[],
  unreadable: Unreadable[] = [],
  parseText = parseJsonConfig,
): ClientServers {
  // In the home folder, the project's file is the user's.
  const distinct = [...new Map(lists.map((list) => [[list.file, ...list.at].join("\n"), list])).values()];
  const configs = new Map(distinct.map(({ file }) => [file, readConfig(file, unreadable, parseText)]));
  const servers = distinct.flatMap((list) => serversIn(configs.get(list.file), list, unreadable));
  return { files: [...configs].filter(([, config]) => config).map(([file]) => file), servers, unreadable };
}

export function listIn(scope: Scope, file: string, at = ["mcpServers"]): ServerList {
  return { file, scope, at };
}
