import type { Scope } from "../clients/servers.ts";
import type { Finding } from "../shared/findings.ts";

export interface ServerReport {
  name: string;
  scope: Scope;
  file: string;
  status: "covered" | "uncovered" | "unused";
  /** What judges its calls. */
  by: "proxy" | "hook" | "itself" | null;
  /** Whether it answers behind the proxy. `null` if that was not tried. */
  working: boolean | null;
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
  sandbox: Finding[];
  /** Only the clients that have configuration here. */
  clients: ClientReport[];
}

/** A proxy or hook that needs a key, and the variables with which it would start. */
export interface KeyUser {
  name: string;
  env: NodeJS.ProcessEnv;
  /** A project's file, which anyone may have written, chose the service's address. */
  addressFromProject: boolean;
  /** The name of a client whose tools only a mandate of language 2 knows. */
  needsActions?: string;
}
