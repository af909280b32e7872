import { parseArgs } from "node:util";
import { type Http, inspectAgent, readSettings } from "@sayso/client";
import { type Mandate, readMandate } from "@sayso/mandate";
import { mandateText } from "@sayso/mandate/explain";
import { SaysoError, visibleText } from "@sayso/protocol";
import { agentSchema, labelDetailSchema, mandateVersionSchema, pageOf } from "@sayso/protocol/api";
import { PATIENCE, withTokenService } from "../shared/token-service.ts";
import { counted } from "../shared/words.ts";

export const usage = `Usage: sayso mandate [--agent NAME | --label LABEL]

Prints the mandate that is in force, as a file to keep in git. With no option it is that of
this machine's own agent, traced to the passkey that signed it.

  --agent NAME    That of another agent, by name or id.
  --label LABEL   The one that was last signed for a label.

Both options need SAYSO_URL, and in SAYSO_TOKEN a service token with the scope "propose" or "audit".`;

interface Found {
  mandate: Mandate;
  caution: string | false | undefined;
}

const REVOKED = "This mandate was revoked, so it allows nothing.";

async function ofOwnAgent(): Promise<Found> {
  const { mandate, status } = await inspectAgent(readSettings());
  if (!mandate) throw new SaysoError("not_found", "This agent has no mandate.");
  return { mandate, caution: status.mandate?.revoked && REVOKED };
}

async function ofAgent(http: Http, wanted: string): Promise<Found> {
  const { items } = await http.json("/v1/agents", pageOf(agentSchema), PATIENCE);
  const agents = items.filter(({ revokedAt }) => revokedAt === null);
  const agent =
    agents.find(({ id, name }) => id === wanted || name === wanted) ??
    agents.find(({ name }) => name.toLowerCase() === wanted.toLowerCase());
  if (!agent) throw new SaysoError("not_found", `There is no agent "${visibleText(wanted)}".`);
  const { mandate, revokedAt } = await http.json(`/v1/agents/${agent.id}/mandate`, mandateVersionSchema, PATIENCE);
  return { mandate: readMandate(mandate), caution: revokedAt !== null && REVOKED };
}

async function ofLabel(http: Http, label: string): Promise<Found> {
  const { applied, driftedIds } = await http.json(
    `/v1/labels/${encodeURIComponent(label)}`,
    labelDetailSchema,
    PATIENCE,
  );
  if (!applied) throw new SaysoError("not_found", `No mandate has been signed for the label "${visibleText(label)}".`);
  const caution =
    driftedIds.length > 0 && `It is not in force for ${counted(driftedIds.length, "agent")} with this label.`;
  return { mandate: readMandate(applied.mandate), caution };
}

function find(agent: string | undefined, label: string | undefined): Promise<Found> {
  if (agent !== undefined && label !== undefined) throw new SaysoError("usage", "Give --agent or --label, not both.");
  if (agent !== undefined) return withTokenService("propose", (http) => ofAgent(http, agent.trim()));
  return label === undefined ? ofOwnAgent() : withTokenService("propose", (http) => ofLabel(http, label));
}

export async function run(args: string[]): Promise<number> {
  const { agent, label } = parseArgs({
    args,
    options: { agent: { type: "string" }, label: { type: "string" } },
  }).values;
  const { mandate, caution } = await find(agent, label);
  console.log(mandateText(mandate).trimEnd());
  if (caution) console.error(`sayso: ${caution}`);
  return 0;
}
