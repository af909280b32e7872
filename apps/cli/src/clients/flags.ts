import { realpathSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { SaysoError, visibleText } from "@sayso/protocol";
import { CLIENTS } from "./all.ts";
import type { Client } from "./client.ts";
import { type Machine, thisMachine } from "./machine.ts";

/** For `parseArgs`: where to look. */
export const SEARCH_FLAGS = {
  client: { type: "string", multiple: true },
  project: { type: "string" },
  "mcp-config": { type: "string", multiple: true },
  "system-root": { type: "string" },
} as const;

export const SEARCH_USAGE = `  --client ID          Only this client; may be repeated. One of:
                       ${CLIENTS.map(({ id }) => id).join(", ")}
  --project DIR        The project folder (default: this one)
  --mcp-config FILE    Also this file, as given to \`claude --mcp-config\`; may be repeated
  --system-root DIR    Read system-wide settings from under this folder`;

interface SearchFlags {
  client?: string[];
  project?: string;
  "mcp-config"?: string[];
  "system-root"?: string;
}

function existing(flag: string, path: string, kind: "file" | "folder"): string {
  if (statSync(path, { throwIfNoEntry: false })?.isDirectory() === (kind === "folder")) return realpathSync(path);
  throw new SaysoError("usage", `${flag}: there is no ${kind} ${visibleText(resolve(path))}.`);
}

/** Takes an id or a name, however it is spaced or capitalised. */
export function findClient(typed: string): Client {
  const letters = (text: string): string => text.toLowerCase().replace(/[\s_-]/g, "");
  const client = CLIENTS.find(({ id, name }) => [id, name].map(letters).includes(letters(typed)));
  if (!client) throw new SaysoError("usage", `There is no client "${visibleText(typed)}".`);
  return client;
}

export function searchOf(flags: SearchFlags): { machine: Machine; clients: Client[] } {
  const machine = thisMachine({
    extraFiles: flags["mcp-config"]?.map((file) => existing("--mcp-config", file, "file")),
  });
  if (flags.project) machine.cwd = existing("--project", flags.project, "folder");
  if (flags["system-root"]) machine.systemRoot = existing("--system-root", flags["system-root"], "folder");
  const chosen = flags.client?.map(findClient) ?? CLIENTS;
  return { machine, clients: CLIENTS.filter((client) => chosen.includes(client)) };
}
