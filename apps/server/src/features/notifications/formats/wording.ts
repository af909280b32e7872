import { BUILTIN_SERVER, CONNECT_TOOL, EXEC_TOOL, OUTSIDE_TOOL, visibleText } from "@sayso/protocol";
import type { News } from "@sayso/protocol/api";

const LONGEST_NAME = 60;
const TOOLS_NAMED = 3;
const HOUR = 3_600_000;

/** Sayso's own tools, whose names would tell a person nothing. */
const OWN_TOOLS = new Map([
  [OUTSIDE_TOOL, "A command outside the sandbox"],
  [CONNECT_TOOL, "A connection to an unlisted host"],
  [EXEC_TOOL, "A command"],
]);

export interface Wording {
  title: string;
  body: string;
}

/** `quote` wraps each name that an agent or a person chose, for receivers that read markup. */
export function wordingOf(event: News, quote = (name: string): string => name): Wording {
  const name = (text: string): string => quote(shorten(visibleText(text)));
  if (event.type === "test")
    return { title: "Sayso works here", body: "This is a test. Requests will arrive the same way." };
  if (event.type === "log.rolled_back") {
    return {
      title: "Sayso's data went back in time",
      body: "Unused approvals were ended, and some agents are blocked until an admin acknowledges it.",
    };
  }
  if (event.type === "mandate.proposed") {
    const { proposedBy, agentCount } = event.data;
    return {
      title: `${name(proposedBy.name)} proposes a mandate`,
      body: `${name(event.data.name)}, for ${agentCount === 1 ? "1 agent" : `${agentCount} agents`}. Nothing changes until an admin signs it.`,
    };
  }
  const agent = name(event.data.agent.name);
  if (event.type === "mandate.expiring") {
    const left = Date.parse(event.data.expiresAt) - Date.parse(event.timestamp);
    const { agentCount = 1 } = event.data;
    return {
      title: `The mandate of ${agent}${agentCount > 1 ? ` and ${agentCount - 1} more` : ""} expires ${inWords(left)}`,
      body: "After that it allows nothing. Sign a new version to keep the agent working.",
    };
  }
  const { count, waiting, requests } = event.data;
  const tools = [
    ...new Set(
      requests.map(({ server, tool }) =>
        server === BUILTIN_SERVER ? (OWN_TOOLS.get(tool) ?? name(tool)) : `${name(tool)} on ${name(server)}`,
      ),
    ),
  ];
  const named = tools.slice(0, TOOLS_NAMED).join(", ") + (tools.length > TOOLS_NAMED ? " and more" : "");
  const opened = count === 1 ? `${agent} needs your approval` : `${agent} has ${count} new requests`;
  return {
    title: event.type === "run.blocked" ? `A run of ${agent} ended, waiting for your approval` : opened,
    body: waiting > count ? `${named} (${waiting} waiting in all)` : named,
  };
}

function shorten(text: string): string {
  const characters = [...text];
  return characters.length > LONGEST_NAME ? `${characters.slice(0, LONGEST_NAME - 1).join("")}…` : text;
}

function inWords(ms: number): string {
  const words = new Intl.RelativeTimeFormat("en");
  if (ms > 36 * HOUR) return words.format(Math.round(ms / (24 * HOUR)), "day");
  return ms > HOUR ? words.format(Math.round(ms / HOUR), "hour") : words.format(Math.ceil(ms / 60_000), "minute");
}
