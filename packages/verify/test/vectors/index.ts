import { LogBuilder } from "../support/log-builder.ts";
import { FILE_CASES } from "./files.ts";
import { STATEMENT_REFUSALS } from "./statements.ts";
import { VERDICT_ACCEPTANCES, VERDICT_REFUSALS } from "./verdicts.ts";

function logCase(name, error, act) {
  const log = new LogBuilder();
  act(log);
  return { name, error, index: error && log.tree.size - 1, log, text: log.export() };
}

/** Every vector, made with new keys. */
export function makeVectors() {
  const cases = [
    ...FILE_CASES.map(([name, error, index, make]) => ({ name, error, index, ...make() })),
    ...VERDICT_ACCEPTANCES.map(([name, act]) => logCase(name, null, act)),
    ...[...STATEMENT_REFUSALS, ...VERDICT_REFUSALS].map(([name, error, act]) => logCase(name, error, act)),
  ];
  return cases.map(
    ({ name, extension = "jsonl", log, fingerprint = log.fingerprint, since, call, error, index, text }) => ({
      expected: { file: `${error ? "refuse" : "accept"}/${name}.${extension}`, fingerprint, since, call, error, index },
      text,
    }),
  );
}
