import { CONNECT_TOOL } from "@sayso/protocol";
import type { Asker } from "./asker.ts";
import type { Command } from "./commands.ts";
import type { ConnectAnswer } from "./sandbox/warden.ts";

/** A script that tries host after host must not flood the inbox. */
const MOST_HOSTS = 20;

/**
 * Answers for a host that the mandate's `sandbox` does not list. The proxy cannot tell whose connection it is, so the
 * answer goes to the newest of the running commands, and lasts until that one ends.
 */
export function askToConnect(
  target: { host: string; port: number },
  running: Command[],
  asker: Asker,
): Promise<ConnectAnswer> {
  const key = `${target.host}:${target.port}`;
  const known = running.find(({ connections }) => connections.has(key))?.connections.get(key);
  if (known) return known;
  const command = running.at(-1);
  if (!command) return refused("Sayso opens an unlisted host only while one of the agent's commands is running.");
  if (command.connections.size >= MOST_HOSTS) return refused(`One command may ask for ${MOST_HOSTS} hosts at most.`);

  const call = { tool: CONNECT_TOOL, arguments: target };
  const answer = asker.ask(call, command.ended.signal).then((ruling): ConnectAnswer => {
    if (ruling.run && !ruling.edited) return true;
    const why = ruling.run
      ? "The owner changed the host."
      : ruling.code === "cancelled" && ruling.request
        ? `The command ended while it waited. Run it again once the owner has approved ${ruling.request.url}`
        : ruling.message;
    command.notes.add(`The sandbox did not connect to ${key}. ${why}`);
    return { allow: false, reason: `Sayso has not allowed ${key}.` };
  });
  command.connections.set(key, answer);
  return answer;
}

async function refused(reason: string): Promise<ConnectAnswer> {
  return { allow: false, reason };
}
