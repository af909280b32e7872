// Fleets of 50 and 500 agents, each with a million entries from the last four weeks.
import { TEMPLATES } from "@sayso/mandate/templates";
import { startService } from "@sayso/server/testing";
import { ServiceProcess, TestAgent, TestPerson } from "@sayso/testkit";
import { longestWait, waitsDuring, withinLimit } from "../bystander.ts";
import { type Figure, median, timed } from "../figures.ts";
import { callNumber, decideWithin, MIXED_MANDATE } from "../long-log.ts";
import { ALLOW_ECHO, afterMeasure, stopEverything } from "../stage.ts";

const SIZES = [50, 500] as const;
const ENTRIES = 1_000_000;
const CALLS_A_ROUND = 1000;
const HISTORY_MS = 28 * 24 * 3600 * 1000;
const ROUNDS = 5;

const CODING = TEMPLATES.find(({ id }) => id === "coding-agent")?.build({});

interface Fleet {
  owner: TestPerson;
  agentIds: string[];
  bystander: TestAgent;
}

/** The log is written in this process, under a clock that catches up, and then served by the built service. */
async function fleetOf(size: number): Promise<Fleet> {
  const past = await startService();
  past.advance(-HISTORY_MS);
  await past.restart();
  const founder = await past.enrolOwner();
  const { id, key } = await founder.createAgent("Bystander", ALLOW_ECHO);
  const agents: TestAgent[] = [];
  while (agents.length < size) agents.push(await founder.createAgent(`Agent ${agents.length}`));
  const agentIds = agents.map((agent) => agent.id);
  await founder.post("/v1/labels/all/agents", { add: agentIds });
  await founder.sign({ type: "mandate", agentIds, mandate: MIXED_MANDATE });
  for (let first = 0; past.service.log.head.size < ENTRIES; first += CALLS_A_ROUND) {
    const calls = Array.from({ length: CALLS_A_ROUND }, (_, n) => {
      // One call in a hundred is held, and expires.
      const call =
        n % 100 === 0 ? { server: "ci", tool: "deploy", arguments: { build: first + n } } : callNumber(first + n);
      return decideWithin(past.service, agents[(n + first / CALLS_A_ROUND) % size] as TestAgent, call);
    });
    await Promise.all(calls);
    past.advance((HISTORY_MS * CALLS_A_ROUND) / ENTRIES);
  }
  await past.stop();

  const host = await ServiceProcess.launch({ SAYSO_DATA_DIR: past.dataDir });
  afterMeasure(() => host.stop());
  const owner = new TestPerson(host.url, founder.authenticator);
  owner.cookie = founder.cookie;
  return { owner, agentIds, bystander: new TestAgent(host.url, id, key) };
}

const TASKS: Record<string, (fleet: Fleet) => Promise<unknown>> = {
  "Signing the coding template for all": ({ owner, agentIds }) =>
    owner.sign({ type: "mandate", agentIds, mandate: CODING, label: "all" }),
  "The agents page": ({ owner }) =>
    Promise.all(["agents", "overview/agents", "labels/all"].map((path) => owner.get(`/v1/${path}`))),
  "The 30-day overview": ({ owner }) => owner.get("/v1/overview?range=30d"),
  "Freezing a label and unfreezing it": async ({ owner, agentIds }) => {
    await owner.post("/v1/freeze", { label: "all" });
    await owner.sign({ type: "unfreeze", agentIds });
  },
};

async function measureSize(size: number): Promise<{ figures: Figure[]; times: Map<string, number> }> {
  const fleet = await fleetOf(size);
  const { owner, agentIds, bystander } = fleet;
  const waits: number[] = [];
  const watched = async (work: () => Promise<unknown>): Promise<number> => {
    let time = 0;
    waits.push(...(await waitsDuring(bystander, async () => (time = await timed(work)))));
    return time;
  };
  const onceOnly = (measure: string, milliseconds: number): Figure => ({
    ...withinLimit(`${measure}, ${size} agents`, milliseconds, 1000),
    target: undefined,
  });
  const figures = [
    onceOnly("The overview straight after a start", await watched(() => owner.get("/v1/overview?range=30d"))),
    onceOnly("One backtest for all", await watched(() => owner.post("/v1/backtest", { agentIds, mandate: CODING }))),
  ];
  const times = new Map<string, number>();
  for (const [name, task] of Object.entries(TASKS)) {
    const samples: number[] = [];
    while (samples.length < ROUNDS) samples.push(await watched(() => task(fleet)));
    times.set(name, median(samples));
    figures.push(withinLimit(`${name}, ${size} agents`, median(samples), 1000));
  }
  await stopEverything();
  return { figures: [...figures, longestWait(`during those, ${size} agents`, waits)], times };
}

export async function measureFleet(): Promise<Figure[]> {
  const [few, many] = SIZES;
  const [small, large] = [await measureSize(few), await measureSize(many)];
  const growth = [...large.times].map(([name, time]): Figure => {
    const before = small.times.get(name) ?? Number.NaN;
    const [ours, beside] = [`${time.toFixed(0)} ms`, `${few} agents: ${before.toFixed(0)} ms`];
    return {
      measure: `${name}: growth to ${many} agents`,
      ours,
      beside,
      ratio: time / before,
      target: { must: many / few },
    };
  });
  return [...small.figures, ...large.figures, ...growth];
}
