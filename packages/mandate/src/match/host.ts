import { type Truth, UNKNOWN } from "../evaluate/truth.ts";
import type { Language } from "../types.ts";

/** Language 2: the hosts that the machine's package managers are set to use. */
export const REGISTRIES = "$registries";

const LISTED_HOST = /^(?:\*\.)?([^\s*/\\:@?#%,]+|\[[\da-f:.]+\])$/i;

/** Parsers disagree about the host of a URL such as `https://a.test\@b.test`, or `https:a.test`. */
// The first pattern is a subset of the second, and spares a short-lived process from building a Unicode class.
const PLAIN_ASCII_START = /^https?:\/\/[\w.:-]+(?:[/?#]|$)/i;
const startsPlainly = (url: string): boolean =>
  PLAIN_ASCII_START.test(url) || /^https?:\/\/[^\s\p{C}\\/?#]+(?:[/?#]|$)/iu.test(url);

export interface Host {
  name: string;
  plain: boolean;
}

/** Where it is plain where the host ends, what follows cannot change it. */
const originOf = (url: string): string => /^https?:\/\/[^\s\\/?#]{1,2048}[/?#]/i.exec(url)?.[0] ?? url;

export const hostCost = (url: string): number => 512 + 64 * originOf(url).length;

function hostNameIn(url: string): string | undefined {
  try {
    const { protocol, hostname } = new URL(url);
    return protocol === "http:" || protocol === "https:" ? hostname.replace(/\.$/, "") : undefined;
  } catch {
    return undefined;
  }
}

export function hostOf(whole: string): Host | undefined {
  const url = originOf(whole);
  const name = hostNameIn(url);
  return name === undefined ? undefined : { name, plain: startsPlainly(url) };
}

export function listedName(listed: string): string | undefined {
  const name = LISTED_HOST.exec(listed)?.[1];
  return name && !name.startsWith(".") ? hostNameIn(`http://${name}`) : undefined;
}

export function hostFault(listed: string, language: Language): string | undefined {
  if (language > 1 && listed.startsWith("$"))
    return listed === REGISTRIES ? undefined : `must be a host or ${REGISTRIES}`;
  return listedName(listed)
    ? undefined
    : "must be a host such as example.com or *.example.com, with no scheme, port or path";
}

export function hostTest(hosts: string[], allowing: boolean): (host: Host | undefined) => Truth {
  const exact = new Set(hosts.filter((host) => !host.startsWith("*")).map(listedName));
  const endings = hosts.filter((host) => host.startsWith("*")).map((host) => `.${listedName(host)}`);
  return (host) => {
    if (!host) return UNKNOWN;
    const listed = exact.has(host.name) || endings.some((ending) => host.name.endsWith(ending));
    return host.plain || (listed && !allowing) ? listed : UNKNOWN;
  };
}
