// How clients' files say that a server has a sign-in, which the proxy must then make in their place.
import { existsSync } from "node:fs";
import { loginFile } from "../login/saved-login.ts";
import { shellLine } from "../shared/words.ts";
import { stringsIn, type Table, valueAt } from "./config-file.ts";
import type { Machine } from "./machine.ts";
import { expandVariables } from "./proxied.ts";

export const OAUTH_KEYS = ["oauth", "auth", "scopes", "oauth_resource"];
/** With these the client gets credentials from a program or a cloud account. */
const HELPER_KEYS = ["headersHelper", "http_headers_helper", "authProviderType"];

/** The places, in Claude Code's, Codex's, Gemini's and Cursor's spelling, of each of login's flags. */
const FLAG_PLACES = {
  "--client-id": ["oauth.clientId", "oauth.client_id", "auth.CLIENT_ID"],
  "--callback-port": ["oauth.callbackPort", "oauth.callback_port"],
  "--scope": ["oauth.scopes", "auth.scopes", "scopes"],
};

function loginFlags(entry: Table, machine: Machine): string[] {
  return Object.entries(FLAG_PLACES).flatMap(([flag, places]) => {
    const values = places.flatMap((place) => valueAt(entry, place.split(".")) ?? []);
    const text = stringsIn(values.map((value) => (typeof value === "number" ? `${value}` : value))).join(" ");
    return text ? [flag, expandVariables(text, machine)] : [];
  });
}

/** What must be done before the proxy can stand in for the client's own sign-in. */
export function signInObstacle(entry: Table, address: string, machine: Machine): string | undefined {
  const helper = HELPER_KEYS.find((key) => entry[key] && entry[key] !== "dynamic_discovery");
  if (helper) return `Its "${helper}" fetches credentials, which the proxy cannot do. Give them as a header.`;
  if (!OAUTH_KEYS.some((key) => entry[key]) || valueAt(entry, ["oauth", "enabled"]) === false) return undefined;
  const expanded = expandVariables(address, machine);
  const url = URL.canParse(expanded) ? new URL(expanded) : undefined;
  if (url && existsSync(loginFile(url, { ...machine.env, HOME: machine.home }))) return undefined;
  const words = ["sayso-mcp", "login", url ? url.origin + url.pathname : "URL", ...loginFlags(entry, machine)];
  return `It needs a sign-in. Run \`${shellLine(words)}\`, then \`sayso wrap\`.`;
}
