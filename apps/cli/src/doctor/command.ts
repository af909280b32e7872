import { dirname } from "node:path";
import { parseArgs } from "node:util";
import { SEARCH_FLAGS, SEARCH_USAGE, searchOf } from "../clients/flags.ts";
import { examine } from "./examine.ts";
import { formatReport } from "./print.ts";
import { checkSandbox } from "./sandbox.ts";

export const usage = `Usage: sayso doctor [--start] [--require-hook] [--json]

Shows which of this user's and this project's MCP servers and built-in tools Sayso covers, and how to mend the rest.
It also tries the remote servers, the service, key, clock, mandate and sandbox. The exit code is 1 if there is any gap.

  --start              Also start each local server behind the proxy, to see that it works. This trusts the
                       project's files: it runs their programs, and sends their servers the variables that they name
  --require-hook       Count any coding agent without a hook as a gap. Otherwise only Claude Code counts
  --json               Print the report as JSON
${SEARCH_USAGE}`;

export async function run(args: string[]): Promise<number> {
  const { values } = parseArgs({
    args,
    options: {
      json: { type: "boolean" },
      start: { type: "boolean" },
      "require-hook": { type: "boolean" },
      ...SEARCH_FLAGS,
    },
  });
  const { machine, clients } = searchOf(values);
  const report = await examine(clients, machine, {
    programFolder: dirname(__dirname),
    start: values.start,
    sandbox: [await checkSandbox(machine)],
    requireHook: values["require-hook"],
  });
  const notFound = clients.filter(({ id }) => !report.clients.some((found) => found.id === id)).map(({ name }) => name);
  console.log(values.json ? JSON.stringify(report, null, 2) : formatReport(report, machine, notFound));
  return report.ok ? 0 : 1;
}
