import { createInterface } from "node:readline/promises";
import { Writable } from "node:stream";
import { text } from "node:stream/consumers";

/** From a pipe, or typed without showing, so that it reaches neither the screen nor the shell's history. */
export async function readKeyFromStdin(): Promise<string> {
  if (!process.stdin.isTTY) return text(process.stdin);
  process.stderr.write("Agent key (not shown): ");
  const nowhere = new Writable({ write: (_chunk, _encoding, done) => done() });
  const terminal = createInterface({ input: process.stdin, output: nowhere, terminal: true });
  const left = new Promise<string>((resolve) => terminal.once("close", () => resolve("")));
  const key = await Promise.race([terminal.question("").catch(() => ""), left]);
  terminal.close();
  process.stderr.write("\n");
  return key;
}
