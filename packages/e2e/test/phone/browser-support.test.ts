import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { scratchFolder } from "@sayso/testkit";
import { expect, test } from "vitest";

const script = fileURLToPath(new URL("../../../../scripts/browser-support.js", import.meta.url));

test("the build refuses what the oldest supported browsers lack, and nothing that only shares its name", () => {
  const folder = scratchFolder();
  const compilerOptions = { lib: ["ESNext", "DOM"], types: [] };
  writeFileSync(join(folder, "tsconfig.json"), JSON.stringify({ compilerOptions }));
  writeFileSync(
    join(folder, "page.ts"),
    `URL.canParse("a"); new Set().union(new Set()); Object.groupBy([], String); requestIdleCallback(() => {});
     document.body.showPopover(); new Uint8Array().toBase64();
     ({ union() {} }).union(); JSON.parse("1"); [1].map(String).findLast(Boolean); document.body.focus();`,
  );
  const { status, stderr } = spawnSync(process.execPath, [script, join(folder, "tsconfig.json")], { encoding: "utf8" });
  expect([...stderr.matchAll(/uses (\S+),/g)].map(([, name]) => name)).toEqual([
    "URL.canParse",
    "Set.union",
    "Object.groupBy",
    "Window.requestIdleCallback",
    "HTMLElement.showPopover",
    "Uint8Array.toBase64",
  ]);
  expect(status).toBe(1);
});
