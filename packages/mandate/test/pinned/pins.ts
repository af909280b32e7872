import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { canonicalJson, parseJson } from "@sayso/protocol";
import { largeCalls } from "../support/large-calls.ts";
import { recordedCalls } from "../support/recorded-calls.ts";

// A language is pinned by its mandates and calls, and by the verdicts that the release which froze it gave them.

const NOW = Date.parse("2026-01-01T00:00:00Z");
const CALLS_A_DIGEST = 500;

export const pinPath = (language, name) => `packages/mandate/test/fixtures/pinned/language-${language}/${name}`;
export const readPin = (language, name) => readFileSync(pinPath(language, name), "utf8").trimEnd().split("\n");

const digest = (value) => createHash("sha256").update(canonicalJson(value)).digest("hex").slice(0, 12);

/** `evaluator` is a build of this package. Each function gives the lines of the file of its name. */
export function pinsOf(evaluator, language) {
  const mandates = readPin(language, "mandates.jsonl").map((line) => evaluator.compileMandate(parseJson(line)));
  const judge = (call, which = mandates) => which.map((mandate) => evaluator.evaluate(mandate, call, { now: NOW }));
  /** The first letter of each decision, then a digest of the whole verdicts. */
  const summary = (verdicts) => `${verdicts.map(({ decision }) => decision[0]).join("")} ${digest(verdicts)}`;
  const [first, second] = mandates;
  return {
    verdicts: () => readPin(language, "calls.jsonl").map((line) => summary(judge(parseJson(line)))),
    /** These reach the bounds and the step budget. */
    large: () =>
      [1200, 24_000].flatMap((size) =>
        Object.entries(largeCalls(size)).map(([name, make]) => `${summary(judge(make(), [first, second]))} ${name}`),
      ),
    recorded: () => {
      const verdicts = recordedCalls().flatMap(({ call, branch }, at) => {
        const facts = language === 1 ? {} : { sandbox: at % 2 === 0, git: { branch, defaultBranch: "main" } };
        return judge({ ...call, context: { ...call.context, ...facts } }, [first]);
      });
      return Array.from({ length: Math.ceil(verdicts.length / CALLS_A_DIGEST) }, (_, block) => {
        return digest(verdicts.slice(block * CALLS_A_DIGEST, (block + 1) * CALLS_A_DIGEST));
      });
    },
  };
}
