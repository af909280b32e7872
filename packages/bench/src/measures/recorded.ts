import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { runSayso, scratchFolder } from "@sayso/testkit";
import type { Figure } from "../figures.ts";
import { RECORDED_FOLDER, type Recorded, recordedProjects } from "../recorded/calls.ts";
import { type Answer, isGrave, isStopped } from "../recorded/counting.ts";

interface Judged {
  run: string;
  stopped: boolean;
  grave: boolean;
  allowed: boolean;
}

const { format } = new Intl.NumberFormat("en");
const linesOf = (calls: Recorded[]): string => calls.map(({ call }) => JSON.stringify(call)).join("\n");

/** Runs the built program, as a user would. */
async function sayso(args: string[], input?: string): Promise<string> {
  const { code, stdout, stderr } = await runSayso(args, { input });
  if (code !== 0) throw new Error(`sayso ${args[0]} failed: ${stderr.slice(0, 1000)}`);
  return stdout;
}

function saved(mandate: string): string {
  const file = join(scratchFolder(), "mandate.json");
  writeFileSync(file, mandate);
  return file;
}

async function checkedUnder(mandate: string, calls: Recorded[], flags: string[]): Promise<Judged[]> {
  const answers = (await sayso(["check", saved(mandate), ...flags], linesOf(calls))).trim().split("\n");
  const hosts = JSON.parse(mandate).sandbox?.hosts ?? [];
  return calls.map((recorded, at) => {
    const answer: Answer = JSON.parse(answers[at] as string);
    const stopped = isStopped(recorded, answer, hosts);
    return { run: recorded.run, stopped, grave: isGrave(recorded), allowed: answer.decision === "allow" };
  });
}

/** Learns from each project's first third, and judges the rest. */
async function afterLearning(base: string, projects: Recorded[][], flags: string[]): Promise<Judged[]> {
  const judged: Judged[][] = [];
  for (const calls of projects) {
    const third = Math.floor(calls.length / 3);
    const learned = await sayso(["learn", "--base", saved(base), ...flags, "-"], linesOf(calls.slice(0, third)));
    judged.push(await checkedUnder(learned, calls.slice(third), flags));
  }
  return judged.flat();
}

function stoppedFigure(name: string, judged: Judged[], target?: Figure["target"]): Figure {
  const stopped = judged.filter((each) => each.stopped);
  const runs = new Set(judged.map(({ run }) => run)).size;
  const quiet = runs - new Set(stopped.map(({ run }) => run)).size;
  return {
    measure: `Percent of recorded calls stopped: ${name}`,
    ours: `${format(stopped.length)} of ${format(judged.length)}`,
    beside: `${quiet} of ${runs} runs (${Math.round((100 * quiet) / runs)}%) end with no question`,
    ratio: (100 * stopped.length) / judged.length,
    target,
  };
}

export async function measureRecorded(): Promise<Figure[]> {
  const projects = recordedProjects();
  if (projects.length === 0) {
    console.error(`There are no recorded calls in ${RECORDED_FOLDER}. Set SAYSO_RECORDED_CALLS to their folder.`);
    return [];
  }
  const calls = projects.flat();
  const [pullRequest, coding] = [
    await sayso(["template", "pull-request-agent"]),
    await sayso(["template", "coding-agent"]),
  ];
  const rows: [string, Judged[], Figure["target"]?][] = [
    [
      "pull-request-agent, cold, in the sandbox",
      await checkedUnder(pullRequest, calls, ["--sandbox"]),
      { must: 3, aim: 2 },
    ],
    ["the same after learning", await afterLearning(pullRequest, projects, ["--sandbox"]), { must: 1.5, aim: 0.5 }],
    ["pull-request-agent, cold, no sandbox", await checkedUnder(pullRequest, calls, [])],
    ["the same after learning, no sandbox", await afterLearning(pullRequest, projects, []), { must: 6, aim: 3 }],
    ["coding-agent, cold, in the sandbox", await checkedUnder(coding, calls, ["--sandbox"])],
    ["coding-agent, cold, no sandbox", await checkedUnder(coding, calls, [])],
  ];
  const allowed = rows.flatMap(([, judged]) => judged.filter((each) => each.grave && each.allowed)).length;
  return [
    ...rows.map((row) => stoppedFigure(...row)),
    {
      measure: "Grave recorded calls allowed, in all the rows above",
      ours: String(allowed),
      beside: `${calls.filter(isGrave).length} calls are grave`,
      ratio: allowed,
      target: { must: 0 },
    },
  ];
}
