import type { Client } from "../clients/client.ts";
import type { Table } from "../clients/config-file.ts";
import { programName } from "../clients/find-program.ts";
import type { Machine } from "../clients/machine.ts";
import type { ConfiguredServer } from "../clients/servers.ts";
import type { SplicedText } from "../clients/splice/spliced-text.ts";

/** What `wrap` or `unwrap` does with one server. */
export type Step =
  | {
      kind: "edit";
      before: string;
      after: string;
      note?: string;
      /** For a remote server: the entry as it will be, with only the proxy's own `args`. */
      toTry?: Table;
      edit(entry: SplicedText): void;
    }
  | { kind: "refuse"; why: string }
  | { kind: "leave" };

export type Planner = (server: ConfiguredServer, client: Client, machine: Machine) => Step;

/** Holds `1 URL_KEY TYPE` where a remote entry spelled those in a way that its client usually does not. */
export const SPELLING_VARIABLE = "SAYSO_UNWRAP";

/** Holds, as JSON, the settings of the client's own sign-in. A client may refuse them on a local server. */
export const OAUTH_VARIABLE = "SAYSO_UNWRAP_OAUTH";

export function usualUrlKey(client: Client, hasType: boolean): string {
  return hasType ? "url" : client.remote.url;
}

// Arguments and the rest of an address may hold secrets, so a change is shown without them.

export function outlineCommand(command: string, args: string[]): string {
  return programName(command) + (args.length > 0 ? " …" : "");
}

export function outlineUrl(url: string): string {
  return URL.canParse(url) ? `${new URL(url).origin}/…` : "…";
}
