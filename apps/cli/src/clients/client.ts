import type { Table } from "./config-file.ts";
import type { Machine } from "./machine.ts";
import type { ClientServers } from "./servers.ts";

/** A program that starts MCP servers. */
export interface Client {
  id: string;
  name: string;
  read(machine: Machine): ClientServers;
  /** How long it waits for a tool call, where that is known. */
  timeoutSeconds(entry: Table, machine: Machine): number | undefined;
  /** How to make it wait longer, where it can. */
  timeoutSetting?: (seconds: number) => string;
  /** Whether a server sees the variables of the shell that started the client. */
  passesEnvironment: boolean;
  /** The variables that the user's own settings give it, and so its servers. */
  ownVariables?(machine: Machine): Record<string, string>;
  /** Whether it runs commands or edits files by itself. */
  hasBuiltInTools: boolean;
  /** Its usual keys for a Streamable HTTP server. */
  remote: { url: string; headers: string };
}
