/** Without `%`, `!` and quotes, by which an address can name another host. */
const LOCAL_PART = String.raw`[\w.+-]+@`;
const ADDRESS = /^[\w.+-]{1,64}@((?:[a-z\d-]+\.)+[a-z]+)$/i;

/** The `matches` pattern for any one address at the domains of these, if all are plain email addresses. */
export function mailboxPattern(addresses: string[]): string | undefined {
  const domains = addresses.map((address) => ADDRESS.exec(address)?.[1]);
  if (domains.includes(undefined)) return undefined;
  const choice = [...new Set(domains)].sort().join("|").replaceAll(".", "\\.");
  return LOCAL_PART + (choice.includes("|") ? `(${choice})` : choice);
}

/** The domains of a pattern that `mailboxPattern` made, so that it can be read out in words. */
export function mailboxDomains(pattern: string): string[] | undefined {
  const domains = pattern
    .slice(LOCAL_PART.length)
    .replace(/[()\\]/g, "")
    .split("|");
  return mailboxPattern(domains.map((domain) => `a@${domain}`)) === pattern ? domains : undefined;
}
