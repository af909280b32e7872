import { createPrivateKey, createPublicKey, sign } from "node:crypto";
import { SaysoError } from "@sayso/protocol";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import {
  acknowledgesLossOf,
  leafHash,
  logKeyOf,
  parseLogKey,
  signCheckpoint,
  verifyCheckpoint,
  verifyReceipt,
} from "../src/log/index.ts";
import { newLogKey } from "./support/log-builder.ts";
import { MemoryTree } from "./support/memory-tree.ts";
import { sampleLog } from "./support/sample.ts";

const log = sampleLog();
const { key } = log.signer;

function signedNote(text, signer = log.signer) {
  const signature = Buffer.concat([signer.key.id, signer.sign(Buffer.from(text))]).toString("base64");
  return `${text}\n— ${signer.key.name} ${signature}\n`;
}

test("a known seed gives a known key and checkpoint", () => {
  const pkcs8 = Buffer.concat([Buffer.from("302e020100300506032b657004220420", "hex"), Buffer.alloc(32, 7)]);
  const privateKey = createPrivateKey({ key: pkcs8, format: "der", type: "pkcs8" });
  const publicKey = createPublicKey(privateKey).export({ format: "der", type: "spki" }).subarray(-32);
  const known = logKeyOf("approvals.example/log", publicKey);
  const tree = new MemoryTree();
  for (const entry of "abc") tree.append(leafHash(entry));
  expect(known.text).toBe("approvals.example/log+83751798+AepKbGPinFIKvvVQexMuxfmVR3auvr57kkIe6mkURtIs");
  expect(signCheckpoint(tree.head(), known, (data) => sign(null, data, privateKey)).split("\n")).toEqual([
    "approvals.example/log",
    "3",
    "NmQuc8JUCrEh46a/lUWwokmCzYMOsT080Z3jzmwCHsE=",
    "",
    "— approvals.example/log g3UXmGEVhUIv4Sf5u56K+sXe+5YWIV78MZt2pNO+cfMUqc6awHATFSQZKXIQOfR3+h6/k+YARPEMN4KWtVidUOgxSQM=",
    "",
  ]);
});

describe("a checkpoint", () => {
  const root = Buffer.alloc(32, 1).toString("base64");
  const text = `${key.name}\n5\n${root}\n`;
  const witnessLine = signedNote(text, newLogKey("witness.example")).split("\n\n")[1];

  test("may carry extension lines and other keys' signatures", async () => {
    expect((await verifyCheckpoint(signedNote(`${text}more\n`), key)).size).toBe(5);
    expect((await verifyCheckpoint(signedNote(text) + witnessLine.repeat(16), key)).size).toBe(5);
  });

  test("names the newest restore in its tree, and only a later restore excuses its loss", async () => {
    const restoredAt = "2026-03-01T10:00:00.000Z";
    const tree = { size: 5, root: Buffer.from(root, "base64"), restoredAt: Date.parse(restoredAt) };
    const note = signCheckpoint(tree, key, log.signer.sign);
    expect(note).toBe(signedNote(`${text}restored ${restoredAt}\n`));
    const seen = await verifyCheckpoint(note, key);
    expect(acknowledgesLossOf({ restoredAt }, seen)).toBe(false);
    expect(acknowledgesLossOf({ restoredAt: "2026-03-01T10:00:00.001Z" }, seen)).toBe(true);
    expect(acknowledgesLossOf({ restoredAt }, await verifyCheckpoint(signedNote(text), key))).toBe(true);
  });

  test.each([
    ["another key of the same name", signedNote(text, newLogKey()), "bad_checkpoint_signature"],
    ["only a witness's signature", `${text}\n${witnessLine}`, "bad_checkpoint_signature"],
    ["a good and a bad signature", signedNote(text) + signedNote("x\n").split("\n\n")[1], "bad_checkpoint_signature"],
    ["another origin", signedNote(`other\n5\n${root}\n`), "invalid_checkpoint"],
    ["a leading zero", signedNote(`${key.name}\n05\n${root}\n`), "invalid_checkpoint"],
    ["a size past 2^53", signedNote(`${key.name}\n9007199254740993\n${root}\n`), "invalid_checkpoint"],
    ["a short root", signedNote(`${key.name}\n5\nAAAA\n`), "invalid_checkpoint"],
    ["a control character", signedNote(`${text}a\tb\n`), "invalid_checkpoint"],
    ["no last line feed", signedNote(text).slice(0, -1), "invalid_checkpoint"],
    ["too many signatures", signedNote(text) + witnessLine.repeat(32), "invalid_checkpoint"],
  ])("is refused with %s", async (_, note, code) => {
    await expect(verifyCheckpoint(note, key)).rejects.toMatchObject({ code });
  });
});

test("a receipt gives its entry, index and checkpoint", async () => {
  for (const [index, { entry }] of log.records.entries()) {
    const verified = await verifyReceipt(log.receipt(index), key);
    expect(verified).toMatchObject({ index, entry: JSON.parse(JSON.stringify(entry)), checkpoint: { size: 8 } });
  }
});

describe("any one edit is refused with a code, never a crash", () => {
  const edits = (text) =>
    fc
      .tuple(
        fc.nat(text.length),
        fc.nat(3),
        fc.oneof(fc.constantFrom("", "\n", "0", "=", "+", " ", "A"), fc.string({ unit: "binary", maxLength: 2 })),
      )
      .map(([at, cut, added]) => text.slice(0, at) + added + text.slice(at + cut))
      .filter((edited) => edited !== text);

  test.each([
    ["of a receipt", log.receipt(2), (text) => verifyReceipt(text, key)],
    ["of a checkpoint", log.checkpoint(), (text) => verifyCheckpoint(text, key)],
    ["of a log key", key.text, async (text) => parseLogKey(text)],
  ])("%s", async (_, text, check) => {
    await check(text);
    const refused = fc.asyncProperty(edits(text), (edited) =>
      expect(check(edited))
        .rejects.toBeInstanceOf(SaysoError)
        .then(() => {}),
    );
    await fc.assert(refused, { numRuns: 1500 });
  });
});
