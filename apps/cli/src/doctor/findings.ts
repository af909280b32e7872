import type { Scope } from "../clients/servers.ts";

/** A `gap` lets calls past Sayso or keeps them from working, and makes the exit code 1. */
export type Level = "ok" | "warning" | "gap";

export interface Finding {
  level: Level;
  /** Stable, for programs. */
  code: string;
  message: string;
  mend?: string;
  file?: string;
}

export interface ServerReport {
  name: string;
  scope: Scope;
  file: string;
  status: "covered" | "uncovered" | "unused";
  /** What judges its calls. */
  by: "proxy" | "hook" | "itself" | null;
  message: string;
  mend?: string;
}

export interface ClientReport {
  id: string;
  name: string;
  servers: ServerReport[];
  findings: Finding[];
}

export interface Report {
  v: 1;
  ok: boolean;
  gaps: number;
  warnings: number;
  service: Finding[];
  /** Only the clients that have configuration here. */
  clients: ClientReport[];
}

/** A proxy or hook that needs a key, and the variables with which it would start. */
export interface KeyUser {
  name: string;
  env: NodeJS.ProcessEnv;
  /** A project's file, which anyone may have written, chose the service's address. */
  addressFromProject: boolean;
}

export function ok(code: string, message: string): Finding {
  return { level: "ok", code, message };
}

export function warning(code: string, message: string, mend?: string, file?: string): Finding {
  return { level: "warning", code, message, mend, file };
}

export function gap(code: string, message: string, mend?: string, file?: string): Finding {
  return { level: "gap", code, message, mend, file };
}
