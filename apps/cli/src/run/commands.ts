import { randomBytes } from "node:crypto";
import type { Permission } from "@sayso/client";
import type { ConnectAnswer } from "./sandbox/warden.ts";

/** One of the agent's shell lines, from when it is allowed until it ends. */
export interface Command {
  id: string;
  line: string;
  permission: Permission | undefined;
  /** The commands in it that a person approved to leave the sandbox, and that have not left yet. */
  approved: string[];
  /** The answers about unlisted hosts, by `host:port`. */
  connections: Map<string, Promise<ConnectAnswer>>;
  /** For the agent to read after the output. */
  notes: Set<string>;
  ended: AbortController;
}

export function newCommand(line: string, permission?: Permission): Command {
  return {
    id: randomBytes(8).toString("hex"),
    line,
    permission,
    approved: permission?.by === "approval" ? [...(permission.verdict.outside ?? [])] : [],
    connections: new Map(),
    notes: new Set(),
    ended: new AbortController(),
  };
}
