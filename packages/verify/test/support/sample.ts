import { verifyFile } from "../../src/replay/index.ts";
import { AGENT, LogBuilder } from "./log-builder.ts";

export const READ = { id: "read", effect: "allow", tool: "read_file" };
export const SECRETS = { id: "secrets", effect: "deny", tool: "*", when: [{ arg: "path", glob: ["**/.env"] }] };
export const DEPLOYS = { id: "deploys", effect: "hold", tool: "deploy", approvals: 2 };
export const REFUNDS = {
  id: "refunds",
  effect: "allow",
  tool: "refund",
  limit: { per: "24h", sum: { arg: "amount", max: 100 } },
};
export const TESTS = {
  id: "tests",
  effect: "allow",
  server: "builtin",
  tool: "Bash",
  when: [{ arg: "command", shell: ["npm test *"] }],
};

export const read = (path = "/srv/a.txt") => ({ server: "files", tool: "read_file", arguments: { path } });
export const write = (path = "/srv/a.txt") => ({ server: "files", tool: "write_file", arguments: { path } });
export const refund = (amount) => ({ server: "shop", tool: "refund", arguments: { amount } });
export const bash = (command) => ({ server: "builtin", tool: "Bash", arguments: { command } });
export const deploy = () => ({ server: "ci", tool: "deploy", arguments: {} });

/** Entries: 0 root, 1 mandate, 2 allow, 3 deny, 4 hold, 5 approval, 6 allow, 7 outcome. */
export function sampleLog(algorithm?) {
  const log = new LogBuilder(algorithm);
  log.mandate([READ, SECRETS]);
  log.decide(read(), "allow", ["read"]);
  log.decide(read("/srv/.env"), "deny", ["secrets"]);
  const request = log.hold(write());
  const decision = log.use(request, [log.approve(request)]);
  log.append({ type: "outcome", agentId: AGENT, decision, outcome: "ok" });
  return log;
}

export function verifyText(text, log, options = {}) {
  return verifyFile([Buffer.from(text)], { fingerprints: [log.fingerprint], ...options });
}
