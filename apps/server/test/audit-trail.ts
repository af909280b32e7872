import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { runSayso, scratchFolder } from "@sayso/testkit";
import { expect } from "vitest";

/** `npm run soak` sets it, for the long form of the fault tests. */
export const isSoak = import.meta.env.MODE === "soak";

/** Exports the log, has `sayso verify` replay it, and gives the export's text. */
export async function expectLogToVerify(owner) {
  const file = join(scratchFolder(), "export.jsonl");
  const { text } = await owner.send("GET", "/v1/log/export");
  writeFileSync(file, text);
  const { fingerprint } = await owner.get("/v1/trust");
  const { code, stdout, stderr } = await runSayso(["verify", file, "--fingerprint", fingerprint]);
  expect(code, stdout + stderr).toBe(0);
  return text;
}
