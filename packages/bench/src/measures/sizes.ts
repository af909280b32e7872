import { setTimeout as sleep } from "node:timers/promises";
import { LIMITS, newNonce } from "@sayso/protocol";
import type { TestAgent } from "@sayso/testkit";
import { describeTimes, type Figure, interleave, median, timed } from "../figures.ts";
import { ALLOW_ECHO, stage } from "../stage.ts";

const LARGE = LIMITS.callBytes - 1024;

const repeated = (piece: string, bytes: number): string => piece.repeat(Math.floor(bytes / piece.length));

/** In canonical form, as the clients send them. */
const SHAPES: Record<string, (bytes: number) => string> = {
  "one text": (bytes) => `{"text":"${repeated('A line of a \\"file\\".\\n', bytes)}"}`,
  "small objects": (bytes) => `{"rows":[${repeated('{"n":12.5,"name":"row"},', bytes)}0]}`,
};

function asker(agent: TestAgent, args: string): () => Promise<number> {
  return () => {
    const body = `{"nonce":"${newNonce()}","call":{"server":"everything","tool":"echo","arguments":${args}}}`;
    return timed(async () => {
      const { text } = await agent.send("POST", "/v1/decisions", body);
      if (!text.includes('"decision":"allow"')) throw new Error(text);
    });
  };
}

/** Small calls arrive on a timetable, so that a stall counts against every call that it delays. */
async function smallCalls(ask: () => Promise<number>, beside?: () => Promise<number>): Promise<number[]> {
  let isOver = false;
  const background = (async () => {
    while (beside && !isOver) await beside();
  })();
  const samples: Promise<number>[] = [];
  while (samples.length < 600) {
    samples.push(ask());
    await sleep(10);
  }
  isOver = true;
  await background;
  return Promise.all(samples);
}

export async function measureSizes(): Promise<Figure[]> {
  const figures: Figure[] = [];
  for (const [shape, argumentsOf] of Object.entries(SHAPES)) {
    const { owner, agent } = await stage();
    const large = asker(agent, argumentsOf(LARGE));
    const times = await interleave({ large, tenth: asker(agent, argumentsOf(LARGE / 10)) }, { rounds: 15, warmUp: 2 });
    const small = asker(await owner.createAgent("Small", ALLOW_ECHO), "{}");
    await smallCalls(small);
    const [alone, crowded] = [await smallCalls(small), await smallCalls(small, large)];
    figures.push(
      {
        measure: `An 8 MiB call (${shape})`,
        ours: describeTimes(times.large),
        beside: `0.8 MiB: ${describeTimes(times.tenth)}`,
        ratio: median(times.large) / median(times.tenth),
        target: { must: 10 },
      },
      {
        measure: `A small call while another agent sends those without pause`,
        ours: describeTimes(crowded),
        beside: `alone: ${describeTimes(alone)}`,
        ratio: median(crowded) / median(alone),
      },
    );
  }
  return figures;
}
