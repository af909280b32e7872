import { resolve } from "node:path";
import { gitLine, type Workplace } from "./run-git.ts";

/** A remote's address as people are shown it: no password or token, and a folder as an absolute path. */
export function shownAddress(address: string, checkout: string): string {
  if (/^[a-z][\w+.-]*:\/\//i.test(address)) {
    // Over HTTP the name before the @ is often the token itself. Over SSH it says whose folder is meant.
    const user = /^ssh:/i.test(address) ? /(?<=:\/\/[^/:@]*):[^/]*(?=@)/ : /(?<=:\/\/)[^/]*@/;
    return address.replace(user, "").replace(/[?#].*/s, "");
  }
  return /^[^/\\]{2,}:/.test(address) ? address : resolve(checkout, address);
}

export function checkoutTop(place: Workplace): Promise<string | undefined> {
  return gitLine(place, "rev-parse", "--show-toplevel");
}

/** The address of `origin`, which all checkouts of one repository share. */
export async function repositoryOf(place: Workplace): Promise<string | undefined> {
  const [address, top] = await Promise.all([gitLine(place, "remote", "get-url", "origin"), checkoutTop(place)]);
  return address && shownAddress(address, top ?? place.cwd);
}
