import { BlockList, isIP } from "node:net";
import { SaysoError } from "@sayso/protocol";
import type { Environment } from "../folders.ts";

export function isLoopback(hostname: string): boolean {
  return /^(localhost|127(\.\d{1,3}){3}|::1|\[::1\])$/i.test(hostname);
}

const unbracketed = (host: string): string => host.replace(/^\[|\]$/g, "");

function isInRange(address: string, range: string): boolean {
  const [start = "", bits] = range.split("/");
  const [family, width] = isIP(start) === 4 ? (["ipv4", 32] as const) : (["ipv6", 128] as const);
  const prefix = bits === undefined ? width : Number.parseInt(bits, 10);
  if (isIP(start) !== isIP(address) || !(prefix >= 0 && prefix <= width)) return false;
  const list = new BlockList();
  list.addSubnet(start, prefix, family);
  return list.check(address, family);
}

/** One item of NO_PROXY: `*`, a name with its subdomains, an address or a range, with or without a port. */
function exempts(item: string, url: URL): boolean {
  const [, named = item, port] = /^(\[.*\]|[^:]*):(\d+)$/.exec(item) ?? [];
  if (port && port !== (url.port || "443")) return false;
  if (named === "*") return true;
  const host = unbracketed(url.hostname).replace(/\.$/, "");
  if (isIP(host)) return isInRange(host, unbracketed(named));
  return `.${host}`.endsWith(`.${named.replace(/^\*?\.|\.$/g, "")}`);
}

/** The outbound proxy for an address, if any. Plain HTTP takes none, since the proxy could read the credentials. */
export function outboundProxyFor(url: URL, env: Environment): URL | undefined {
  const named = env.https_proxy?.trim() || env.HTTPS_PROXY?.trim();
  if (!named || url.protocol !== "https:" || isLoopback(url.hostname)) return undefined;
  const exemptions = (env.no_proxy?.trim() || env.NO_PROXY || "").toLowerCase().split(/[\s,]+/);
  if (exemptions.some((item) => item !== "" && exempts(item, url))) return undefined;
  const address = named.includes("://") ? named : `http://${named}`;
  if (/^https?:/i.test(address) && URL.canParse(address)) return new URL(address);
  // The value may hold a password, so it is not quoted.
  const message = `HTTPS_PROXY must be an address such as http://proxy.example.com:3128. To go round it, add ${url.hostname} to NO_PROXY.`;
  throw new SaysoError("invalid_configuration", message);
}
