import { execFileSync } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { newNonce } from "@sayso/protocol";
import { type TestAgent, TestStream } from "@sayso/testkit";
import { describeTimes, type Figure, interleave, median, timed } from "../figures.ts";
import { afterMeasure, type Stage, stage } from "../stage.ts";

const WAITING = 5000;
const MOST_MEGABYTES = 400;

const heldCall = (n: number): unknown => ({ server: "files", tool: "write", arguments: { n } });

async function openStream(agent: TestAgent): Promise<TestStream> {
  const stream = await TestStream.open(agent);
  afterMeasure(() => stream.close());
  return stream;
}

/** Each waiter has a request and a socket of its own, and asks again whenever its wait ends. */
async function fillWithWaiters({ owner }: Stage): Promise<void> {
  for (let first = 0; first < WAITING; first += 1000) {
    const agent = await owner.createAgent(`Waiting ${first}`);
    for (let n = first; n < first + 1000; n++) {
      const stream = await openStream(agent);
      const nonce = newNonce();
      const wait = (): unknown => stream.decide(heldCall(n), { nonce, waitSeconds: 25 }).then(wait);
      await stream.decide(heldCall(n), { nonce });
      wait();
    }
  }
}

/** Times from sending the signature to the waiter's allow. */
async function approver({ owner, agent }: Stage): Promise<() => Promise<number>> {
  const stream = await openStream(agent);
  return async () => {
    const id = await agent.hold(heldCall(0));
    const answered = stream.decide(heldCall(0), { waitSeconds: 25 });
    const draft = await owner.draft({ type: "approval", requestIds: [id] });
    await sleep(40);
    const signed = owner.signDraft(draft);
    const time = await timed(async () => {
      const frame = await answered;
      if (frame.type !== "answer" || frame.answer.decision !== "allow") throw new Error(JSON.stringify(frame));
    });
    await signed;
    return time;
  };
}

export async function measureWaking(): Promise<Figure[]> {
  const [crowded, quiet] = [await stage(), await stage()];
  await fillWithWaiters(crowded);
  // Long enough for every waiter to ask again at least once.
  const { many, one } = await interleave(
    { many: await approver(crowded), one: await approver(quiet) },
    { rounds: 300, warmUp: 20 },
  );
  const megabytes = Number(execFileSync("ps", ["-o", "rss=", "-p", String(crowded.host.child?.pid)])) / 1024;
  return [
    {
      measure: "From approval to the waiter's answer, 5,000 waiting",
      ours: describeTimes(many),
      beside: `one waiting: ${describeTimes(one)}`,
      ratio: median(many) / median(one),
      target: { must: 2, aim: 1.2 },
    },
    {
      measure: "The service's memory then",
      ours: `${Math.round(megabytes)} MB`,
      beside: `${MOST_MEGABYTES} MB`,
      ratio: megabytes / MOST_MEGABYTES,
      target: { must: 1 },
    },
  ];
}
