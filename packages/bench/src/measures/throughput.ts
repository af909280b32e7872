import { once } from "node:events";
import { statSync } from "node:fs";
import { join } from "node:path";
import { startProgram } from "@sayso/testkit";
import { type Figure, interleave, median } from "../figures.ts";
import { decisionRate } from "../load.ts";
import { ALLOW_ECHO, afterMeasure, benchFile, stage } from "../stage.ts";

const ROUNDS = { rounds: 15, warmUp: 2 };

const burst = (target: { url: string; key: string }) => (): Promise<number> =>
  decisionRate(target, (_count, seconds) => seconds >= 1);
const describeRates = (rates: number[]): string => `${Math.round(median(rates)).toLocaleString("en")} a second`;

function compare(measure: string, ours: number[], name: string, beside: number[], must: number, aim: number): Figure {
  return {
    measure,
    ours: describeRates(ours),
    beside: `${name}: ${describeRates(beside)}`,
    ratio: median(ours) / median(beside),
    target: { must, aim, atLeast: true },
  };
}

/** Exact names, name patterns, and 20 deny rules that apply to every call. */
function thousandRules(): unknown {
  const rules = Array.from({ length: 999 }, (_, n) => {
    if (n < 20)
      return { id: `rule-${n}`, effect: "deny", tool: "*", when: [{ arg: "$paths", glob: [`**/.secret-${n}/**`] }] };
    const tool = n % 5 === 0 ? `family_${n}_*` : `tool_${n}`;
    return { id: `rule-${n}`, effect: n % 3 ? "allow" : "hold", tool, when: [{ arg: "path", within: [`/srv/${n}`] }] };
  });
  return { ...ALLOW_ECHO, rules: [...rules, ...ALLOW_ECHO.rules] };
}

export async function measureThroughput(): Promise<Figure[]> {
  const { agent } = await stage();
  const baseline = startProgram(benchFile("peers/empty-route.js"), []);
  afterMeasure(() => baseline.kill());
  const url = String(await once(baseline.stdout, "data")).trim();
  const { ours, empty, ruled } = await interleave(
    { ours: burst(agent), empty: burst({ url, key: agent.key }), ruled: burst((await stage(thousandRules())).agent) },
    ROUNDS,
  );
  return [
    compare("Durable decisions, 64 connections", ours, "an empty Fastify route", empty, 0.33, 0.5),
    compare("The same with 1,000 rules", ruled, "one rule", ours, 0.8, 0.95),
  ];
}

export async function measureMillion(): Promise<Figure[]> {
  const { host, agent } = await stage();
  await decisionRate(agent, (count) => count >= 1_000_000);
  const megabytes = Math.round(statSync(join(host.dataDir, "sayso.db")).size / 1e6);
  const { full, fresh } = await interleave({ full: burst(agent), fresh: burst((await stage()).agent) }, ROUNDS);
  return [compare(`The same at a million entries (${megabytes} MB)`, full, "a new service", fresh, 0.8, 0.95)];
}
