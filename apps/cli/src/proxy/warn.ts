import { visibleText } from "@sayso/protocol";

/** To stderr, since stdout belongs to the protocol. Never give it a key or an argument. */
export function warn(text: string): void {
  process.stderr.write(`sayso-mcp: ${visibleText(text)}\n`);
}
