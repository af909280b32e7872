// Where the time of one allowed call through the proxy goes. Each step is timed by itself, in turn with the whole.
import { once } from "node:events";
import { hashCall, newNonce } from "@sayso/protocol";
import { startService } from "@sayso/server/testing";
import { TestStream } from "@sayso/testkit";
import { verifyReceipt } from "@sayso/verify/log";
import { callerWith } from "../../../../apps/server/src/core/access/agent-keys.ts";
import { decide } from "../../../../apps/server/src/core/decisions/decide.ts";
import { Presence } from "../../../../apps/server/src/core/requests/waiters.ts";
import { type Figure, interleave, median, timed } from "../figures.ts";
import { echoThrough, echoThroughSayso, everythingServer } from "../mcp-clients.ts";
import { ALLOW_ECHO, afterMeasure, stage } from "../stage.ts";

const ECHO = { server: "everything", tool: "echo", arguments: { message: "hello" } };

interface WriteSteps {
  deciding: number;
  signing: number;
  syncing: number;
  verifying: number;
}

/** The steps of a write cannot be seen from outside, so they are timed on a service in this process. */
async function writeTimer(): Promise<() => Promise<WriteSteps>> {
  const host = await startService();
  afterMeasure(() => host.stop());
  const { service } = host;
  const { key } = await (await host.enrolOwner()).createAgent("Benchmark", ALLOW_ECHO);
  const { text, hash } = hashCall(ECHO);
  const asker = { caller: callerWith(`Bearer ${key}`, [1]), presence: new Presence(), mandate: undefined };
  const at = { start: 0, decided: 0, signed: 0, synced: 0 };
  const mark = (moment: keyof typeof at): void => {
    at[moment] = performance.now();
  };
  service.writer.beforeEachCommit(() => mark("signed"));
  return async () => {
    await service.writer.write(() => {
      mark("start");
      decide(service, { ...asker, call: { ...ECHO, text, hash }, nonce: newNonce() });
      service.writer.afterCommit(() => mark("synced"));
      mark("decided");
    });
    const steps = { deciding: at.decided - at.start, signing: at.signed - at.decided, syncing: at.synced - at.signed };
    const receipt = service.log.receipt(service.log.head.size - 1);
    return { ...steps, verifying: await timed(() => verifyReceipt(receipt, service.log.key)) };
  };
}

export async function measureLoneCall(): Promise<Figure[]> {
  const { agent } = await stage();
  const stream = await TestStream.open(agent);
  afterMeasure(() => stream.close());
  const [viaSayso, direct, write] = [
    await echoThroughSayso(agent),
    await echoThrough(everythingServer()),
    await writeTimer(),
  ];
  const step = (name: keyof WriteSteps) => async (): Promise<number> => (await write())[name];
  const samples = await interleave(
    {
      whole: () => viaSayso("hello"),
      direct: () => direct("hello"),
      asking: () => timed(() => stream.decide(ECHO)),
      travelling: () => timed(() => Promise.all([once(stream.socket, "pong"), stream.socket.ping()])),
      deciding: step("deciding"),
      signing: step("signing"),
      syncing: step("syncing"),
      verifying: step("verifying"),
    },
    { rounds: 30, warmUp: 20, each: 50 },
  );
  const time = (...names: (keyof typeof samples)[]): number =>
    names.reduce((sum, name) => sum + median(samples[name]), 0);
  const parts = {
    "the MCP client and server, with no proxy": time("direct"),
    "the round trip to the service": time("travelling"),
    "evaluating the call and writing its rows": time("deciding"),
    "signing the checkpoint": time("signing"),
    "committing and syncing": time("syncing"),
    "the rest of the service: parsing, hashing, the proof":
      time("asking") - time("travelling", "deciding", "signing", "syncing"),
    "verifying the receipt": time("verifying"),
    "the rest of the proxy: relaying, evaluating, remembering": time("whole") - time("direct", "asking", "verifying"),
  };
  return Object.entries(parts).map(([part, milliseconds]) => ({
    measure: `A lone call: ${part}`,
    ours: `${milliseconds.toFixed(3)} ms`,
    beside: `the whole call: ${time("whole").toFixed(3)} ms`,
    ratio: milliseconds / time("whole"),
  }));
}
