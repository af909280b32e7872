import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { runSayso, SAYSO, scratchFolder, startProgram } from "@sayso/testkit";
import type { Figure } from "../figures.ts";
import { usageProbe } from "../usage.ts";

const context = { cwd: "/home/me/app", project: "/home/me/app", home: "/home/me" };

/** No two are the same, and most name a new program, folder, host, tool or recipient, so every table fills. */
function* callLines(count: number): Generator<string> {
  const builtin = (tool: string, values: object): object => ({ server: "builtin", tool, arguments: values, context });
  for (let at = 0; at < count; at += 5) {
    const calls = [
      builtin("Bash", { command: `./tool${at} status --id ${at}` }),
      builtin("Read", { file_path: `/home/me/project${at}/a.ts` }),
      builtin("WebFetch", { url: `https://host${at}.test/` }),
      { server: "shop", tool: `update_${at % 5000}`, arguments: { id: at } },
      { server: "mail", tool: "send_email", arguments: { to: `person${at}@example.com`, body: "Hello" } },
    ];
    yield calls.map((call) => `${JSON.stringify(call)}\n`).join("");
  }
}

async function learningCost(base: string, count: number): Promise<{ seconds: number; megabytes: number }> {
  const probe = usageProbe();
  const child = startProgram(SAYSO, ["learn", "--base", base, "-"], { env: probe.env });
  const [, stdout, stderr] = await Promise.all([
    pipeline(Readable.from(callLines(count)), child.stdin),
    text(child.stdout),
    text(child.stderr),
  ]);
  if (!stdout.includes("learned-send-email")) throw new Error(stderr);
  return probe.read(stderr);
}

export async function measureLearning(): Promise<Figure[]> {
  const base = join(scratchFolder(), "base.json");
  writeFileSync(base, (await runSayso(["template", "pull-request-agent"])).stdout);
  const [few, many] = [await learningCost(base, 100_000), await learningCost(base, 1_000_000)];
  return [
    {
      measure: "sayso learn, peak memory on a million calls",
      ours: `${Math.round(many.megabytes)} MB, in ${Math.round(many.seconds)} s of CPU`,
      beside: `${Math.round(few.megabytes)} MB on 100,000, in ${Math.round(few.seconds)} s`,
      ratio: many.megabytes / few.megabytes,
      target: { must: 1.5 },
    },
  ];
}
