import { canonicalJson, hashCall } from "@sayso/protocol";
import { LogBuilder, newLogKey, newPerson } from "../support/log-builder.ts";
import { READ, read, sampleLog, write } from "../support/sample.ts";

const STORY = [0, 1, 4, 5, 6, 7];

/** The sample's export after a change to its lines. */
function edited(change) {
  const log = sampleLog();
  return { log, text: log.export(change(log.lines(), log)) };
}

/** The evidence of the sample's approved call after a change to it. */
function evidence(change = (_value, _log) => {}, indexes = STORY) {
  const log = sampleLog();
  const value = log.evidence(indexes);
  change(value, log);
  return { log, text: `${canonicalJson(value)}\n`, extension: "json" };
}

function whole(log, more = {}) {
  return { log, text: log.export(), ...more };
}

/** Another history under the same keys, from entry 1 on. */
function forkOf(log, size) {
  const fork = new LogBuilder();
  Object.assign(fork, { signer: log.signer, records: [], tree: new fork.tree.constructor(), fingerprint: null });
  fork.found(log.owner);
  while (fork.tree.size < size) fork.append({ type: "notice", by: null, event: "rewritten" });
  return fork;
}

function withSince(since) {
  const log = sampleLog();
  return whole(log, { since: since(log) });
}

/** Files and options, as [name, error code or null, index of the first bad entry or null, how it is made]. */
export const FILE_CASES = [
  ["export", null, null, () => whole(sampleLog())],
  ["export-eddsa", null, null, () => whole(sampleLog("EdDSA"))],
  ["export-rs256", null, null, () => whole(sampleLog("RS256"))],
  ["since-an-earlier-checkpoint", null, null, () => withSince((log) => log.checkpoint(3))],
  ["evidence", null, null, () => ({ ...evidence(), call: write() })],
  ["empty", "empty_file", null, () => ({ log: sampleLog(), text: "" })],
  ["line-dropped", "entry_out_of_place", 3, () => edited((lines) => lines.toSpliced(3, 1))],
  ["line-repeated", "entry_out_of_place", 3, () => edited((lines) => lines.toSpliced(2, 0, lines[2]))],
  ["lines-reordered", "entry_out_of_place", 2, () => edited((lines) => lines.with(2, lines[3]).with(3, lines[2]))],
  ["line-altered", "entry_altered", 7, () => edited((lines) => lines.with(7, lines[7].replace('"ok"', '"error"')))],
  [
    "line-with-a-repeated-key",
    "duplicate_key",
    null,
    () => edited((lines) => lines.with(2, lines[2].replace("{", '{"call":{},'))),
  ],
  ["tail-cut", "export_cut_short", null, () => edited((lines) => lines.slice(0, 6))],
  ["last-entry-dropped", "export_cut_short", null, () => edited((lines) => lines.toSpliced(7, 1))],
  ["line-after-the-checkpoint", "invalid_export", null, () => edited((lines) => [...lines, lines[7]])],
  [
    "export-version-2",
    "unsupported_version",
    null,
    () => edited((lines) => lines.with(8, lines[8].replace('"v":1', '"v":2'))),
  ],
  [
    "checkpoint-of-another-tree",
    "tree_mismatch",
    null,
    () => edited((lines, log) => lines.with(8, forkOf(log, 8).lines()[8])),
  ],
  [
    "checkpoint-by-another-key",
    "bad_checkpoint_signature",
    null,
    () => edited((_, log) => Object.assign(log, { signer: newLogKey() }).lines()),
  ],
  ["another-service", "fingerprint_mismatch", null, () => whole(sampleLog(), { fingerprint: "0".repeat(64) })],
  [
    "root-appended-with-the-log-key",
    "root_replaced",
    1,
    () => {
      const log = new LogBuilder();
      const { fingerprint } = log;
      log.found(newPerson("Owner"));
      log.mandate([READ]);
      return whole(log, { fingerprint });
    },
  ],
  [
    "erasure-of-another-call",
    "call_missing",
    2,
    () => edited((_, log) => log.erase({ callHash: hashCall(write()).hash }, [2]) ?? log.lines()),
  ],
  [
    "erasure-of-earlier-entries",
    "call_missing",
    2,
    () => edited((_, log) => log.erase({ beforeIndex: 2 }, [2]) ?? log.lines()),
  ],
  ["since-a-fork", "history_rewritten", null, () => withSince((log) => forkOf(log, 3).checkpoint())],
  ["since-a-longer-log", "history_rewritten", null, () => withSince((log) => forkOf(log, 9).checkpoint())],
  ["since-another-log", "bad_checkpoint_signature", null, () => withSince(() => sampleLog().checkpoint(3))],
  ["evidence-for-another-call", "call_not_found", null, () => ({ ...evidence(), call: read() })],
  ["evidence-without-its-root", "invalid_evidence", null, () => evidence(undefined, STORY.slice(1))],
  ["evidence-without-a-decision", "invalid_evidence", null, () => evidence(undefined, [0, 1])],
  ["evidence-without-its-mandate", "wrong_mandate", 2, () => evidence(undefined, [0, 2])],
  ["evidence-without-its-approval", "approval_missing", 6, () => evidence(undefined, [0, 1, 4, 6])],
  ["evidence-without-its-call", "call_missing", 6, () => evidence(({ entries }) => delete entries[4].call)],
  ["evidence-out-of-order", "invalid_evidence", 4, () => evidence(undefined, [0, 1, 5, 4, 6])],
  ["evidence-with-a-short-proof", "bad_inclusion_proof", 6, () => evidence(({ entries }) => entries[4].proof.pop())],
  [
    "evidence-with-an-altered-entry",
    "bad_inclusion_proof",
    7,
    () => evidence(({ entries }) => Object.assign(entries[5], { entry: entries[5].entry.replace('"ok"', '"error"') })),
  ],
];
