import { execFile, execFileSync } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { promisify } from "node:util";
import { TEMPLATES } from "@sayso/mandate/templates";
import { SAYSO, scratchEnvironment, scratchFolder, startProgram } from "@sayso/testkit";
import { describeTimes, type Figure, interleave, median, timed } from "../figures.ts";
import { afterMeasure, benchFile, stage } from "../stage.ts";

const COMMAND = "git status --short";

/**
 * One command in a checkout, from the start of its shell to its exit. The second row adds the hook, which decides on
 * the call, although `srt` decides nothing.
 */
export async function measureSandbox(): Promise<Figure[]> {
  const mandate = TEMPLATES.find(({ id }) => id === "pull-request-agent")?.build({});
  const { agent } = await stage(mandate);
  const env = scratchEnvironment(agent.env);
  // Each has a checkout of its own, since both put placeholders there.
  const [cwd, peers] = [scratchFolder(), scratchFolder()];
  for (const folder of [cwd, peers]) execFileSync("git", ["init", "--quiet", folder], { env });
  const shell = (line: string) => (): Promise<number> =>
    timed(() => promisify(execFile)("bash", ["-c", line], { cwd: peers, env }));

  const settings = join(scratchFolder(), "srt.json");
  const filesystem = { allowWrite: ["."], denyWrite: [], denyRead: ["~/.ssh", "**/.env"] };
  writeFileSync(settings, JSON.stringify({ filesystem, network: { allowedDomains: [], deniedDomains: [] } }));
  const srt = benchFile("../../apps/cli/node_modules/@anthropic-ai/sandbox-runtime/dist/cli.js");

  const puppet = benchFile("../e2e/sandbox/puppet.cjs");
  const run = startProgram(SAYSO, ["run", "--client", "claude-code", "--", puppet], { cwd, env });
  afterMeasure(() => run.stdin.end() && once(run, "close"));
  run.stderr.pipe(process.stderr);
  const results = createInterface({ input: run.stdout })[Symbol.asyncIterator]();
  await results.next();
  const use = async (): Promise<number> => {
    run.stdin.write(`${JSON.stringify({ tool: "Bash", input: { command: COMMAND } })}\n`);
    const { code, milliseconds } = JSON.parse((await results.next()).value);
    if (code !== 0) throw new Error("The command did not run in the sandbox.");
    return milliseconds;
  };

  const { ours, withHook, peer, bare } = await interleave(
    {
      ours: use,
      withHook: () => timed(use),
      peer: shell(`'${process.execPath}' '${srt}' --settings '${settings}' ${COMMAND}`),
      bare: shell(COMMAND),
    },
    { rounds: 30, warmUp: 3 },
  );
  const row = (measure: string, times: number[]): Figure => ({
    measure,
    ours: describeTimes(times),
    beside: `srt: ${describeTimes(peer)}; no sandbox: ${describeTimes(bare)}`,
    ratio: (median(times) - median(bare)) / (median(peer) - median(bare)),
    target: { must: 1 },
  });
  return [row("What the sandbox adds to one command", ours), row("The same, with the hook's decision", withHook)];
}
