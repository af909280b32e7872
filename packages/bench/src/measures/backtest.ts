import type { Backtest } from "@sayso/protocol/api";
import { describeTimes, type Figure, median, timed } from "../figures.ts";
import { decisionRate } from "../load.ts";
import { ALLOW_ECHO, stage } from "../stage.ts";

const CALLS = 100_000;
const ROUNDS = 3;
const IDLE_SAMPLES = 500;
const ECHO = { server: "everything", tool: "echo", arguments: { message: "hello" } };

/** With a limit, so that every past call is also charged. */
const DRAFT = {
  ...ALLOW_ECHO,
  rules: ALLOW_ECHO.rules.map((rule) => ({ ...rule, limit: { per: "24h", calls: CALLS / 2 } })),
};

export async function measureBacktest(): Promise<Figure[]> {
  const { owner, agent } = await stage();
  await decisionRate(agent, (count) => count >= CALLS);
  const other = await owner.createAgent("Other", ALLOW_ECHO);
  const decide = (): Promise<number> => timed(() => other.decide(ECHO));
  const [idle, busy, backtests]: [number[], number[], number[]] = [[], [], []];

  for (let round = 0; round < ROUNDS; round++) {
    for (let sample = 0; sample < IDLE_SAMPLES; sample++) idle.push(await decide());
    let running = true;
    const backtest = timed(async () => {
      const { calls } = await owner.post<Backtest>(`/v1/agents/${agent.id}/backtest`, { mandate: DRAFT });
      if (calls < CALLS) throw new Error(`Only ${calls} calls were tried.`);
    }).finally(() => {
      running = false;
    });
    while (running) busy.push(await decide());
    backtests.push(await backtest);
  }
  const overview = (): Promise<number> => timed(() => owner.get("/v1/overview?range=30d"));
  const [first, later] = [await overview(), median([await overview(), await overview(), await overview()])];
  return [
    {
      measure: `A decision during a backtest of 100,000 calls, which took ${(median(backtests) / 1000).toFixed(1)} s`,
      ours: describeTimes(busy),
      beside: `no backtest: ${describeTimes(idle)}`,
      ratio: median(busy) / median(idle),
    },
    {
      measure: "The 30-day overview of those calls",
      ours: `${later.toPrecision(3)} ms`,
      beside: `the first after a start: ${first.toPrecision(3)} ms`,
      ratio: later / first,
    },
  ];
}
