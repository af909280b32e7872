import { timingSafeEqual } from "node:crypto";
import type { IncomingMessage } from "node:http";
import { isIP } from "node:net";
import { isLoopback } from "@sayso/client";
import { sha256 } from "@sayso/protocol";

export interface Listening {
  host: string;
  port: number;
  token: string | undefined;
  /** Names that `Host` and `Origin` may have, besides the loopback ones. */
  allowedHosts: string[];
}

function hostnameOf(url: string): string {
  return URL.canParse(url) ? new URL(url).hostname : "";
}

/** Why a request may not come in. Host and Origin keep out web pages, including those whose name leads here. */
export function barrier(
  { headers }: IncomingMessage,
  { token, allowedHosts }: Listening,
): [number, string] | undefined {
  const known = (name: string): boolean => isLoopback(name) || allowedHosts.includes(name);
  const host = /[@/\\]/.test(headers.host ?? "") ? "" : hostnameOf(`http://${headers.host ?? ""}`);
  const byAddress = token !== undefined && isIP(host.replace(/^\[|\]$/g, "")) !== 0;
  if (!known(host) && !byAddress) return [403, "This Host is not allowed. Start sayso-mcp with --allow-host NAME."];
  if (headers.origin !== undefined && !known(hostnameOf(headers.origin))) return [403, "This Origin is not allowed."];
  const given = /^Bearer +(.*)$/i.exec(headers.authorization ?? "")?.[1] ?? "";
  if (token !== undefined && !timingSafeEqual(sha256(given), sha256(token))) {
    return [401, "Send the value of SAYSO_LISTEN_TOKEN as a bearer token."];
  }
  return undefined;
}
