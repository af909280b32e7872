import { isIP } from "node:net";
import { SaysoError } from "@sayso/protocol";
import ipaddr from "ipaddr.js";

/**
 * How far a notification may go. A browser names its own push endpoint, so that must be `public`. An admin's channel
 * may also be on the `private` network, where a self-hosted ntfy usually is.
 */
export type Reach = "public" | "private";

const PRIVATE_RANGES = ["loopback", "private", "uniqueLocal", "carrierGradeNat"];
const GLOBAL_IPV6 = ipaddr.parseCIDR("2000::/3");
const NAT64 = ipaddr.parseCIDR("64:ff9b::/96");
const LOCAL_NAME = /^[^.]+\.?$|\.(localhost|local|localdomain|internal|lan|home|home\.arpa|test|example|invalid)\.?$/;

/** Link-local, multicast and reserved addresses are out of every reach. */
export function isWithin(reach: Reach, address: string): boolean {
  let ip = ipaddr.process(address);
  // On an IPv6-only host, DNS gives each IPv4 address in this form.
  if (ip.kind() === "ipv6" && ip.match(NAT64)) ip = ipaddr.fromByteArray(ip.toByteArray().slice(12));
  if (ip.range() === "unicast") return ip.kind() === "ipv4" || ip.match(GLOBAL_IPV6);
  return reach === "private" && PRIVATE_RANGES.includes(ip.range());
}

export function isLocalName(hostname: string): boolean {
  return LOCAL_NAME.test(hostname);
}

/** What is wrong with a URL before its name is resolved, if anything. */
export function faultOf(url: URL, reach: Reach): string | undefined {
  if (reach === "public" && url.protocol !== "https:") return "must use HTTPS";
  if (!["http:", "https:"].includes(url.protocol)) return "must start with https:// or http://";
  const address = url.hostname.replace(/^\[|\]$/g, "");
  return isIP(address) && !isWithin(reach, address) ? outOfReach(reach) : undefined;
}

export function outOfReach(reach: Reach): string {
  return reach === "public" ? "is not on the public internet" : "is link-local or reserved";
}

/** The message never repeats the address, which is often the secret itself. */
export function readAddress(text: string, reach: Reach): URL {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  const fault = url ? faultOf(url, reach) : "must be a whole URL, starting with https://";
  if (!url || fault) throw new SaysoError("invalid_address", `The address ${fault}.`);
  return url;
}
