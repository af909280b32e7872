import { clientInstallLine, languageNeeded, SaysoError } from "@sayso/protocol";
import type { Core } from "../core.ts";
import type { Caller } from "./agent-keys.ts";
import type { AgentState } from "./agent-state.ts";

export const FIRST_RELEASE_LANGUAGES = [1];

/** Reads the `sayso-languages` header, such as `1,2`. First-release clients send none. */
export function readLanguages(header: string | undefined): number[] {
  if (header === undefined) return FIRST_RELEASE_LANGUAGES;
  const names = header.split(",").map((name) => name.trim());
  if (!names.every((name) => /^[1-9]\d?$/.test(name))) {
    throw new SaysoError("invalid_input", 'The sayso-languages header must be a list of numbers, such as "1,2".');
  }
  return [...new Set(names.map(Number))].sort((a, b) => a - b);
}

/** For a caller that reads the mandate itself. It would block every call, with a message that names no cure. */
export function requireLanguage({ publicUrl }: Core, { languages }: Caller, { mandate }: AgentState): void {
  if (!mandate) return;
  const { language } = mandate.compiled;
  const needed = languageNeeded(language, mandate.agentCount);
  if (languages.includes(needed)) return;
  const why = needed === language ? `is in language ${language}` : "was signed for several agents at once";
  throw new SaysoError(
    "client_too_old",
    `This Sayso client is too old to read the agent's mandate, which ${why}. ` +
      `Upgrade it, then restart the agent: ${clientInstallLine(publicUrl)}`,
  );
}
