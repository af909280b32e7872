import { parseJson, randomToken } from "@sayso/protocol";
import { startService } from "@sayso/server/testing";
import { parseReceipt } from "@sayso/verify";
import { verifyFile } from "@sayso/verify/replay";

export const DAY = 24 * 3600 * 1000;

export const MANDATE = {
  name: "Support",
  rules: [
    { id: "read", effect: "allow", tool: "read*" },
    { id: "secrets", effect: "deny", tool: "*", when: [{ arg: "path", glob: ["**/.env"] }] },
    { id: "refunds", effect: "allow", tool: "refund", limit: { per: "7d", sum: { arg: "amount", max: 100 } } },
    { id: "deploys", effect: "hold", tool: "deploy", approvals: 2 },
  ],
};

export const call = (tool, values = {}) => ({ server: "files", tool, arguments: values });

/** A service with an owner and one agent under `MANDATE`. */
export async function openScene() {
  const running = await startService();
  const owner = await running.enrolOwner();
  const agent = await owner.createAgent("support-bot", MANDATE);
  const { fingerprint } = await owner.get("/v1/trust");
  const verify = (text, options = {}) => verifyFile([Buffer.from(text)], { fingerprints: [fingerprint], ...options });
  const evidenceText = async (index, by = owner) =>
    (await by.send("GET", `/v1/audit/decisions/${index}/evidence`)).text;
  return {
    running,
    owner,
    agent,
    fingerprint,
    verify,
    evidenceText,
    exportText: () => owner.get("/v1/log/export"),
    verifyExport: async (options?) => verify(await owner.get("/v1/log/export"), options),
    verifyDecision: async (index, options?) => verify(await evidenceText(index), options),
    /** Makes a call that is decided at once, reports its outcome if given, and gives the decision's index. */
    async decide(what, outcome?, by = agent) {
      const nonce = randomToken();
      const { receipt } = await by.decide(what, { nonce });
      if (outcome) await by.send("POST", "/v1/outcomes", { outcomes: [{ nonce, outcome }] });
      return parseReceipt(receipt).index;
    },
  };
}

export function linesOf(exportText) {
  return exportText
    .trimEnd()
    .split("\n")
    .map((line) => parseJson(line));
}
