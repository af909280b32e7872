import { randomId } from "@sayso/protocol";

const OWN_RUN = randomId("run");

/** For a server that an agent starts. Where Claude Code names its session, the hook's calls are in the same run. */
export function runOfThisProcess({ SAYSO_RUN, CLAUDE_CODE_SESSION_ID } = process.env): string {
  return SAYSO_RUN || CLAUDE_CODE_SESSION_ID || OWN_RUN;
}
