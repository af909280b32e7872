import { statSync } from "node:fs";
import { parseArgs } from "node:util";
import { DEFAULT_URL, Gate, serviceUrl, settingsFile, stateFolder } from "@sayso/client";
import { parseAgentKey, SaysoError, visibleText } from "@sayso/protocol";
import { readConfig, readText } from "../clients/config-file.ts";
import { applyChanges, EDIT_FLAGS, EDIT_USAGE } from "../clients/edit-file.ts";
import { thisMachine } from "../clients/machine.ts";
import { travelsInClear } from "../doctor/agent.ts";
import { readKeyFromStdin } from "./read-key.ts";

export const usage = `Usage: sayso connect [URL]

Checks an agent key against the service, and saves both for this user alone. The proxy, hook and library then need
no variables. The key comes from --key or SAYSO_KEY; otherwise it is asked for, or read from a pipe.

  --url URL            The same as URL. Default: SAYSO_URL, or ${DEFAULT_URL}
  --key KEY            The agent key. It stays in the shell's history, so prefer to be asked.
  --offline            Save without checking
${EDIT_USAGE}`;

const FLAGS = {
  url: { type: "string" },
  key: { type: "string" },
  offline: { type: "boolean" },
  ...EDIT_FLAGS,
} as const;

/** Takes what people paste: a bare host name, or the address of a page of the web app. */
function readAddress(typed: string): string {
  const isLocal = /^(localhost|127\.|\[::1\])/i.test(typed.trim());
  const whole = typed.includes("://") ? typed : `${isLocal ? "http" : "https"}://${typed.trim()}`;
  return serviceUrl(whole, "The service's address").replace(/\/(agents(\/agt_\w+(\/mandate)?)?|start)$/, "");
}

async function agentName(url: string, key: string): Promise<string> {
  const gate = new Gate({ url, key, stateFolder: stateFolder() }, { transport: "poll" });
  try {
    return (await gate.status()).name;
  } catch (error) {
    throw error instanceof SaysoError ? new SaysoError(error.code, `${error.message} Nothing was saved.`) : error;
  } finally {
    await gate.close();
  }
}

function outline(url: unknown, key: unknown): string {
  const agentId = /^sayso1\.(agt_[0-9a-f]+)\./.exec(String(key))?.[1];
  return `${URL.canParse(String(url)) ? new URL(String(url)).origin : "no address"}, ${agentId ? `a key of ${agentId}` : "no key"}`;
}

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = parseArgs({ args, options: FLAGS, allowPositionals: true });
  const isKey = (word: string): boolean => word.trim().startsWith("sayso1.");
  const addresses = [values.url, ...positionals.filter((word) => !isKey(word))].filter((word) => word !== undefined);
  if (addresses.length > 1) throw new SaysoError("usage", "Give one address.");
  const url = readAddress(addresses[0] ?? (process.env.SAYSO_URL?.trim() || DEFAULT_URL));
  const typedKey =
    values.key ?? positionals.find(isKey) ?? (process.env.SAYSO_KEY?.trim() || (await readKeyFromStdin()));
  const key = typedKey
    .trim()
    .replace(/^(export\s+)?SAYSO_KEY=/, "")
    .replace(/^(["'])(.*)\1$/, "$2");
  if (!key) throw new SaysoError("key_missing", "No key was given. Create an agent in the web app to get one.");
  const { agentId } = parseAgentKey(key);

  if (travelsInClear(url)) console.error(`Warning: the key and calls travel to ${url} unencrypted.`);
  const agent = values.offline ? agentId : `"${visibleText(await agentName(url, key))}"`;
  const file = settingsFile();
  const before = readText(file);
  const saved = readConfig(file, []);
  const after = `${JSON.stringify({ v: 1, url, key }, null, 2)}\n`;
  if (before !== after || (statSync(file).mode & 0o777) !== 0o600) {
    const lines = [...(saved ? [`- ${outline(saved.url, saved.key)}`] : []), `+ ${outline(url, key)}`];
    if (!(await applyChanges([{ file, before, after, lines, mode: 0o600 }], thisMachine(), values))) return 0;
  }
  console.log(
    `Connected to ${url} as ${agent}. Next: \`sayso run -- claude -p "…"\` for an unattended agent, or \`sayso hook install\` or \`sayso wrap\` for your own terminal.`,
  );
  return 0;
}
