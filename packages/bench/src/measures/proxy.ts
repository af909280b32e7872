import { describeTimes, type Figure, interleave, median } from "../figures.ts";
import { echoThrough, echoThroughSayso, everythingServer } from "../mcp-clients.ts";
import { benchFile, stage } from "../stage.ts";

export async function measureProxy(): Promise<Figure[]> {
  const viaSayso = await echoThroughSayso((await stage()).agent);
  const viaPeer = await echoThrough([benchFile("peers/passthrough.js"), ...everythingServer()]);
  const { ours, peer } = await interleave(
    { ours: () => viaSayso("hello"), peer: () => viaPeer("hello") },
    { rounds: 60, warmUp: 20, each: 50 },
  );
  return [
    {
      measure: "Allowed call through the proxy",
      ours: describeTimes(ours),
      beside: `@civic/passthrough-mcp-server: ${describeTimes(peer)}`,
      ratio: median(ours) / median(peer),
      target: { must: 3, aim: 2 },
    },
  ];
}
