import { createInterface } from "node:readline/promises";

/** Asks at a terminal. In a script nobody is there to ask, and running the command was the answer. */
export async function confirm(question: string): Promise<boolean> {
  if (!process.stdin.isTTY || !process.stdout.isTTY) return true;
  const terminal = createInterface({ input: process.stdin, output: process.stdout });
  const left = new Promise<string>((resolve) => terminal.once("close", () => resolve("")));
  const answer = await Promise.race([terminal.question(`${question} [y/N] `).catch(() => ""), left]);
  terminal.close();
  return /^y(es)?$/i.test(answer.trim());
}
