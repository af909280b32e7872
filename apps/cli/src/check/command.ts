import { once } from "node:events";
import { parseArgs } from "node:util";
import { type CompiledMandate, compileMandate, evaluate, Ledger } from "@sayso/mandate";
import { SaysoError, visibleText } from "@sayso/protocol";
import { readMandateFile } from "../shared/mandate-file.ts";
import { type CallLine, callLines, readCallLine } from "./calls.ts";

export const usage = `Usage: sayso check MANDATE.json [--sandbox] < CALLS.jsonl

Judges calls against a mandate, offline. Give one call a line:
  {"server": "files", "tool": "read_file", "arguments": {"path": "/srv/data/a.txt"}}
Each gets one line back:
  {"decision": "allow" | "deny" | "hold", "rules": [...], "reason": "..."}

A line may add "expect": "allow", "hold" or "deny". Each decision that differs is
reported on standard error, with its line and rule.

  --sandbox  Judge as under \`sayso run\`. Each answer then has "outside": the
             commands of its shell line that leave the sandbox.

Allowed calls count towards the mandate's limits, as if all were made now.
A line that is not a call is answered with "deny" and an "error" code.

Exit code: 0 if the mandate and every line could be read and no decision differs
from its "expect"; otherwise 1.`;

interface Answer {
  decision: string;
  rules: string[];
  reason: string;
  outside?: string[];
  expect?: string;
  error?: string;
}

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: { sandbox: { type: "boolean" } },
  });
  const [file, extra] = positionals;
  if (file === undefined || extra !== undefined) throw new SaysoError("usage", "Name one mandate file.");
  const compiled = compileMandate(await readMandateFile(file));
  if (process.stdin.isTTY) console.error("The mandate is valid. Type one call a line, and Ctrl-D to end.");
  // `sayso check … | head` closes the pipe early.
  process.stdout.on("error", () => process.exit(1));

  const ledger = new Ledger();
  let exitCode = 0;
  let number = 0;
  for await (const line of callLines(process.stdin)) {
    number++;
    let answer: Answer | undefined;
    try {
      answer = answerTo(compiled, readCallLine(line, values.sandbox), ledger, values.sandbox);
    } catch (error) {
      if (!(error instanceof SaysoError)) throw error;
      const advice = error.code === "invalid_json" ? " Each line must hold one whole call, and nothing else." : "";
      answer = { decision: "deny", rules: [], reason: `Line ${number}: ${error.message}${advice}`, error: error.code };
      console.error(`sayso: ${visibleText(answer.reason)} (${error.code})`);
      exitCode = 1;
    }
    if (answer?.expect && answer.expect !== answer.decision) {
      console.error(`sayso: Line ${number}: expected ${answer.expect}, got ${answer.decision}. ${causeOf(answer)}`);
      exitCode = 1;
    }
    if (answer && !process.stdout.write(`${JSON.stringify(answer)}\n`)) await once(process.stdout, "drain");
  }
  return exitCode;
}

function answerTo(
  compiled: CompiledMandate,
  line: CallLine | undefined,
  ledger: Ledger,
  sandbox = false,
): Answer | undefined {
  if (!line) return undefined;
  const { call, expect } = line;
  const now = Date.now();
  const {
    decision,
    rules,
    reason,
    charges,
    outside = sandbox ? [] : undefined,
  } = evaluate(compiled, call, { now, ledger });
  for (const { ruleId, amount } of charges) ledger.record(ruleId, now, amount);
  return { decision, rules, reason, outside, expect };
}

function causeOf({ rules, reason }: Answer): string {
  return rules.length > 0 ? reason : `${reason} The mandate's default decided.`;
}
