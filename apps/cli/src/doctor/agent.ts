import { type Inspection, inspectAgent, type Settings } from "@sayso/client";
import { parseAgentKey, SaysoError } from "@sayso/protocol";
import { type Finding, gap, ok, warning } from "../shared/findings.ts";
import { counted, listOf } from "../shared/words.ts";

const LARGEST_CLOCK_OFFSET_SECONDS = 30;
const EXPIRES_SOON_MS = 7 * 24 * 3600 * 1000;

const NEW_KEY = "Make a new key on the agent's page, and run `sayso connect`.";
const MENDS: Record<string, string> = {
  fingerprint_mismatch: `Check the address. After a recovery every agent needs a new key. ${NEW_KEY}`,
  invalid_key: NEW_KEY,
  agent_revoked: NEW_KEY,
};

function checkClock({ clockOffsetMs }: Inspection): Finding {
  const seconds = Math.round(Math.abs(clockOffsetMs) / 1000);
  if (seconds <= LARGEST_CLOCK_OFFSET_SECONDS) return ok("clock", "The clocks agree.");
  return gap(
    "clock_wrong",
    `This machine's clock is ${seconds} s ${clockOffsetMs > 0 ? "behind" : "ahead of"} the service's, so expiry is misjudged.`,
    "Turn on time synchronisation on both machines.",
  );
}

function checkMandate({ status, mandate }: Inspection, page: string): Finding {
  const sign = `Sign one at ${page}/mandate`;
  if (!status.mandate || !mandate)
    return gap("mandate_missing", "The agent has no mandate, so every call is held.", sign);
  const which = `Mandate version ${status.mandate.version}`;
  if (status.mandate.revoked) return gap("mandate_revoked", `${which} is revoked, and allows nothing.`, sign);
  const leftMs = Date.parse(mandate.expiresAt ?? "") - Date.parse(status.time);
  if (leftMs <= 0) return gap("mandate_expired", `${which} expired at ${mandate.expiresAt}, and allows nothing.`, sign);
  if (leftMs < EXPIRES_SOON_MS) return warning("mandate_expiring", `${which} expires at ${mandate.expiresAt}.`, sign);
  return ok("mandate", `${which} has ${counted(mandate.rules.length, "rule")} and a passkey's signature.`);
}

function checkLanguage({ mandate }: Inspection, page: string, otherClients: string[]): Finding[] {
  if (!mandate || (mandate.language ?? 1) > 1 || otherClients.length === 0) return [];
  const message = `The mandate is in language 1, whose rules name Claude Code's tools and miss those of ${listOf(otherClients)}.`;
  return [warning("mandate_language", message, `Sign one from a current template at ${page}/mandate`)];
}

export function travelsInClear(url: string): boolean {
  const { protocol, hostname } = new URL(url);
  return protocol === "http:" && !/^(127(\.\d+){3}|\[::1\]|(.+\.)?localhost)$/.test(hostname);
}

/** The service, key, fingerprint, clock and mandate behind one key. */
export async function checkAgent(settings: Settings, otherClients: string[] = []): Promise<Finding[]> {
  const { url, key } = settings;
  const inClear = travelsInClear(url)
    ? [warning("plain_http", `The key and calls travel to ${url} unencrypted.`, "Use HTTPS.")]
    : [];
  try {
    const inspection = await inspectAgent(settings);
    const { id, name, frozen } = inspection.status;
    const page = `${url}/agents/${id}`;
    return [
      ok("service", `${url} answers, with the key's fingerprint (${parseAgentKey(key).fingerprint.slice(0, 12)}…).`),
      ...inClear,
      frozen
        ? gap("frozen", `The agent "${name}" is frozen, so every call is blocked.`, `Unfreeze it at ${page}`)
        : ok("key", `The key is that of the agent "${name}".`),
      checkClock(inspection),
      checkMandate(inspection, page),
      ...checkLanguage(inspection, page, otherClients),
    ];
  } catch (error) {
    if (!(error instanceof SaysoError)) throw error;
    return [gap(error.code, error.message, MENDS[error.code]), ...inClear];
  }
}
