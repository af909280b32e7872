import { type Call, hashCall, newNonce } from "@sayso/protocol";
import type { TestService } from "@sayso/server/testing";
import type { TestAgent, TestPerson } from "@sayso/testkit";
import { callerWith } from "../../../apps/server/src/core/access/agent-keys.ts";
import { decide } from "../../../apps/server/src/core/decisions/decide.ts";
import { Presence } from "../../../apps/server/src/core/requests/waiters.ts";
import { withVerdicts } from "../../../apps/server/src/core/verdicts/verdicts.ts";

const CALLS_A_ROUND = 2000;

export const MIXED_MANDATE = {
  name: "Benchmark",
  rules: [
    { id: "read", effect: "allow", tool: "read_file", when: [{ arg: "path", within: ["/srv"] }] },
    { id: "secrets", effect: "deny", tool: "read_file", when: [{ arg: "path", glob: ["**/.env"] }] },
    { id: "git", effect: "allow", server: "builtin", tool: "Bash", when: [{ arg: "command", shell: ["git log *"] }] },
    { id: "refunds", effect: "allow", tool: "refund", limit: { per: "24h", sum: { arg: "amount", max: 1e9 } } },
  ],
};

/** Of ten calls, five are reads, two shell commands, two charged to a limit and one denied. */
export function callNumber(n: number): Call {
  if (n % 10 < 2) return { server: "builtin", tool: "Bash", arguments: { command: `git log -n ${n}` } };
  if (n % 10 < 4) return { server: "shop", tool: "refund", arguments: { amount: 12.5, order: n } };
  return {
    server: "files",
    tool: "read_file",
    arguments: { path: `/srv/${n}/${n % 10 === 4 ? ".env" : "notes.txt"}` },
  };
}

/** The service's own judging, without the network. */
export function decideWithin(service: TestService["service"], agent: TestAgent, asked: Call): Promise<unknown> {
  const { call, text, hash } = hashCall(asked);
  const question = {
    caller: callerWith(`Bearer ${agent.key}`, [1, 2]),
    presence: new Presence(),
    mandate: undefined,
    call: { server: call.server, tool: call.tool, text, hash },
    nonce: newNonce(),
  };
  return withVerdicts(() => service.writer.write(() => decide(service, question)));
}

/** Fills a log, with a passkey approval each round. */
export async function growLog(
  { service }: TestService,
  owner: TestPerson,
  agent: TestAgent,
  size: number,
): Promise<void> {
  while (service.log.head.size < size) {
    const first = service.log.head.size;
    await Promise.all(
      Array.from({ length: CALLS_A_ROUND }, (_, n) => decideWithin(service, agent, callNumber(first + n))),
    );
    const deploy = { server: "ci", tool: "deploy", arguments: { build: first } };
    await owner.approve(await agent.hold(deploy));
    await agent.decide(deploy);
  }
}
