import { createWriteStream } from "node:fs";
import { join } from "node:path";
import { monitorEventLoopDelay } from "node:perf_hooks";
import { pipeline } from "node:stream/promises";
import type { Trust } from "@sayso/protocol";
import { startService } from "@sayso/server/testing";
import { runSayso, scratchFolder, type TestPerson } from "@sayso/testkit";
import { type Figure, median, timed } from "../figures.ts";
import { growLog, MIXED_MANDATE } from "../long-log.ts";
import { afterMeasure } from "../stage.ts";
import { usageProbe } from "../usage.ts";

const MOST_MEGABYTES = 300;
const DAY_MS = 24 * 3600 * 1000;

/** Downloads the export and runs the built `sayso verify` on it. */
async function verifyCost(owner: TestPerson): Promise<{ entries: number; seconds: number; megabytes: number }> {
  const file = join(scratchFolder(), "export.jsonl");
  const { body } = await fetch(`${owner.url}/v1/log/export`, { headers: { cookie: owner.cookie } });
  await pipeline(body ?? [], createWriteStream(file));
  const { fingerprint } = await owner.get<Trust>("/v1/trust");
  const { env, read } = usageProbe();
  const { code, stdout, stderr } = await runSayso(["verify", file, "--json", `--fingerprint=${fingerprint}`], { env });
  if (code !== 0) throw new Error(stdout + stderr);
  return { entries: JSON.parse(stdout).entries, ...read(stderr) };
}

/** In milliseconds. The service runs in this process, and other work on the machine does not count. */
async function processorTime(work: () => Promise<unknown>): Promise<number> {
  const before = process.cpuUsage();
  await work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}

async function searchTimes(owner: TestPerson, queries: Record<string, string>): Promise<Record<string, number>> {
  const times: Record<string, number> = {};
  for (const [name, query] of Object.entries(queries)) {
    const samples: number[] = [];
    while (samples.length < 5) samples.push(await processorTime(() => owner.get(`/v1/audit/decisions?${query}`)));
    times[name] = median(samples);
  }
  return times;
}

export async function measureAudit(): Promise<Figure[]> {
  const running = await startService();
  afterMeasure(() => running.stop());
  const owner = await running.enrolOwner();
  const agent = await owner.createAgent("Benchmark", MIXED_MANDATE);
  const idle = await owner.createAgent("Idle");
  await growLog(running, owner, agent, 100_000);
  const queries = {
    "the newest calls": "",
    "an agent with no calls": `agentId=${idle.id}`,
    "a rare tool": "tool=deploy",
    "a rare verdict": "verdict=hold",
    "a person": `personId=${owner.id}`,
    "the oldest tenth by time": `to=${new Date().toISOString()}`,
    "text that occurs nowhere": "q=nowhere",
  };
  const [few, fewSearches] = [await verifyCost(owner), await searchTimes(owner, queries)];
  await growLog(running, owner, agent, 1_000_000);
  const [many, searches] = [await verifyCost(owner), await searchTimes(owner, queries)];

  running.advance(2 * DAY_MS);
  const stalls = monitorEventLoopDelay();
  stalls.enable();
  const erasing = await timed(() => owner.post("/v1/erasures", { olderThanDays: 1 }));
  stalls.disable();

  const cost = ({ entries, seconds }: typeof few): string => `${seconds.toFixed(1)} s for ${entries}`;
  return [
    {
      measure: "sayso verify, processor time an entry",
      ours: cost(many),
      beside: cost(few),
      ratio: many.seconds / many.entries / (few.seconds / few.entries),
      target: { must: 1.2 },
    },
    {
      measure: "sayso verify, peak memory",
      ours: `${many.megabytes.toFixed(0)} MB`,
      beside: `${MOST_MEGABYTES} MB (${few.megabytes.toFixed(0)} MB at a tenth)`,
      ratio: many.megabytes / MOST_MEGABYTES,
      target: { must: 1 },
    },
    ...Object.entries(searches).map(([name, time]) => {
      const before = fewSearches[name] ?? Number.NaN;
      return {
        measure: `Search for ${name}`,
        ours: `${time.toFixed(0)} ms`,
        beside: `${before.toFixed(0)} ms at a tenth`,
        ratio: time / before,
      };
    }),
    {
      measure: "Longest pause while erasing every call",
      ours: `${(stalls.max / 1e6).toFixed(0)} ms`,
      beside: `${(erasing / 1000).toFixed(1)} s in all`,
      ratio: stalls.max / 1e6 / erasing,
    },
  ];
}
