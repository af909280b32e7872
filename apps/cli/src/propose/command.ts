import { parseArgs } from "node:util";
import { canonicalJson, SaysoError, visibleText } from "@sayso/protocol";
import { proposalSchema } from "@sayso/protocol/api";
import { readMandateFile } from "../shared/mandate-file.ts";
import { PATIENCE, withTokenService } from "../shared/token-service.ts";
import { listOf } from "../shared/words.ts";
import { commitLinkIn } from "./commit-link.ts";

export const usage = `Usage: sayso propose MANDATE --agent NAME… [options]
       sayso propose MANDATE --label LABEL [options]

Puts a mandate before the admins, and prints the address at which they review it.
Nothing changes until one of them signs it with a passkey.

  --agent NAME…   The agents that it is for, by name or id.
  --label LABEL   All the agents that have this label now.
  --commit URL    The page of its commit. On GitHub, GitLab and Bitbucket, a CI job's own is the default.
  --note TEXT     A few words for the admins.

It needs SAYSO_URL, and in SAYSO_TOKEN a service token with the scope "propose".
Exit code: 0 if the mandate waits for review or is in force already, 2 for a wrong option, and otherwise 1.`;

const OPTIONS = {
  agent: { type: "string", multiple: true },
  label: { type: "string" },
  commit: { type: "string" },
  note: { type: "string" },
} as const;

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = parseArgs({ args, allowPositionals: true, options: OPTIONS });
  const { agent, label, commit: commitUrl = commitLinkIn(process.env), note } = values;
  const [file, ...moreAgents] = positionals;
  if (file === undefined || (!agent && moreAgents.length > 0)) throw new SaysoError("usage", "Name one mandate file.");
  if (!agent === !label) throw new SaysoError("usage", "Say whom it is for, with either --agent or --label.");
  if (commitUrl !== undefined && !/^https?:\/\//i.test(commitUrl)) {
    throw new SaysoError("usage", "--commit takes the address of the commit's page, which starts with https://.");
  }
  const mandate = await readMandateFile(file);
  const body = canonicalJson({ mandate, agents: agent?.concat(moreAgents), label, commitUrl, note });
  try {
    const { url, agents } = await withTokenService("propose", (http) =>
      http.json("/v1/proposals", proposalSchema, PATIENCE, body),
    );
    const names = listOf(
      agents.map(({ name }) => name),
      5,
    );
    console.error(visibleText(`Proposed "${mandate.name}" for ${names}. An admin can review it at:`));
    console.log(visibleText(url));
  } catch (error) {
    if (!(error instanceof SaysoError) || error.code !== "already_in_force") throw error;
    console.error(visibleText(error.message));
  }
  return 0;
}
