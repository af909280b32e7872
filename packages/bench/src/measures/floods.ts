import { setTimeout as sleep } from "node:timers/promises";
import { TEMPLATES } from "@sayso/mandate/templates";
import { LIMITS } from "@sayso/protocol";
import { startService } from "@sayso/server/testing";
import { ServiceProcess, TestAgent, TestStream } from "@sayso/testkit";
import { longestWait, waitsDuring, withinLimit } from "../bystander.ts";
import { type Figure, median, timed } from "../figures.ts";
import { ALLOW_ECHO, afterMeasure, stage } from "../stage.ts";

const CODING = TEMPLATES.find(({ id }) => id === "coding-agent")?.build({});
const CONTEXT = { cwd: "/srv/project", project: "/srv/project", home: "/home/agent" };

const many = <Item>(length: number, item: (n: number) => Item): Item[] => Array.from({ length }, (_, n) => item(n));
const bash = (command: string): unknown => ({
  ...{ server: "builtin", tool: "Bash" },
  arguments: { command },
  context: CONTEXT,
});

const FLOODS: Record<string, () => unknown[]> = {
  "60 commands full of braces": () =>
    many(60, (n) => bash(`cat ${many(30, (word) => `${n}-${word}${"{a,b}".repeat(8)}`).join(" ")}`)),
  "10 commands with 3,000 paths": () =>
    many(10, (n) => bash(`git add ${many(3000, (file) => `src/${n}/${file}.ts`).join(" ")}`)),
  "4,000 small calls at once": () => many(4000, (n) => bash(`git log -n ${n}`)),
  "6 calls of 8 MiB": () => many(6, (n) => bash(`echo ${n} ${"x".repeat(LIMITS.callBytes - 1024)}`)),
};

async function besideFloods(): Promise<Figure[]> {
  const { owner, agent: bystander } = await stage();
  const flooder = await owner.createAgent("Flood", CODING);
  const figures: Figure[] = [];
  for (const [name, calls] of Object.entries(FLOODS)) {
    const stream = await TestStream.open(flooder);
    // Sent before the timing begins, since this process is busy until then.
    const answers = calls().map((call) => stream.decide(call));
    figures.push(longestWait(`beside ${name}`, await waitsDuring(bystander, () => Promise.all(answers))));
    stream.close();
  }

  for (const names of many(10, (batch) => many(50, (n) => `Agent ${batch}-${n}`))) {
    await Promise.all(names.map((name) => owner.createAgent(name, CODING)));
  }
  const lists: number[] = [];
  while (lists.length < 5) {
    await owner.post("/v1/freeze");
    await owner.sign({ type: "unfreeze" });
    lists.push(await timed(() => owner.get("/v1/agents")));
  }
  return [...figures, withinLimit("Listing 500 agents after a freeze", median(lists), 100)];
}

/** The requests are made under a clock that is a month behind, so the next start finds them all expired. */
async function besideSweep(): Promise<Figure> {
  const past = await startService();
  past.advance(-30 * 24 * 3600 * 1000);
  await past.restart();
  const owner = await past.enrolOwner();
  const { id, key } = await owner.createAgent("Bystander", ALLOW_ECHO);
  for (const name of many(20, (n) => `Agent ${n}`)) {
    const stream = await TestStream.open(await owner.createAgent(name));
    await Promise.all(many(1000, (n) => stream.decide(bash(`deploy ${n}`))));
    stream.close();
  }
  await past.stop();

  const token = "a-token-for-the-benchmark";
  const host = await ServiceProcess.launch({ SAYSO_DATA_DIR: past.dataDir, SAYSO_METRICS_TOKEN: token });
  afterMeasure(() => host.stop());
  const sweep = async (): Promise<void> => {
    const reply = await fetch(`${host.url}/metrics`, { headers: { authorization: `Bearer ${token}` } });
    if (!/^sayso_requests_pending 0$/m.test(await reply.text())) await sleep(500).then(sweep);
  };
  return longestWait("while 20,000 requests expire", await waitsDuring(new TestAgent(host.url, id, key), sweep));
}

export async function measureFloods(): Promise<Figure[]> {
  return [...(await besideFloods()), await besideSweep()];
}
