import { cpus } from "node:os";
import { removeScratchFolders } from "@sayso/testkit";
import { type Measure, TABLE_HEAD, tableRow } from "./figures.ts";
import { measureAudit } from "./measures/audit.ts";
import { measureBacktest } from "./measures/backtest.ts";
import { measureFleet } from "./measures/fleet.ts";
import { measureFloods } from "./measures/floods.ts";
import { measureHook } from "./measures/hook.ts";
import { measureLearning } from "./measures/learning.ts";
import { measureLoneCall } from "./measures/lone-call.ts";
import { measureProxy } from "./measures/proxy.ts";
import { measureRecorded } from "./measures/recorded.ts";
import { measureSandbox } from "./measures/sandbox.ts";
import { measureSizes } from "./measures/sizes.ts";
import { measureMillion, measureThroughput } from "./measures/throughput.ts";
import { measureWaking } from "./measures/waking.ts";
import { stopEverything } from "./stage.ts";

const MEASURES: Record<string, Measure> = {
  recorded: measureRecorded,
  learning: measureLearning,
  proxy: measureProxy,
  "lone-call": measureLoneCall,
  hook: measureHook,
  sandbox: measureSandbox,
  throughput: measureThroughput,
  million: measureMillion,
  waking: measureWaking,
  sizes: measureSizes,
  fleet: measureFleet,
  floods: measureFloods,
  backtest: measureBacktest,
  audit: measureAudit,
};

const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(MEASURES);
console.log(`Node ${process.version}, ${cpus().length} cores (${cpus()[0]?.model})\n\n${TABLE_HEAD}`);
for (const name of chosen) {
  const measure = MEASURES[name];
  if (!measure) throw new Error(`Choose among ${Object.keys(MEASURES).join(", ")}.`);
  try {
    for (const figure of await measure()) console.log(tableRow(figure));
  } finally {
    await stopEverything();
    removeScratchFolders();
  }
}
