import { clientInstallLine, SaysoError } from "@sayso/protocol";
import type { Core } from "../core.ts";
import type { Caller } from "./agent-keys.ts";
import { type AgentState, agentState } from "./agent-state.ts";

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

/** Remembers them for the review of the agent's next mandate. If that cannot be stored, a later call tries again. */
export function noteLanguages(core: Core, { id, languages }: Caller): void {
  const differs = (agent: AgentState | undefined): agent is AgentState =>
    agent !== undefined && String(agent.languages) !== String(languages);
  if (!differs(agentState(core, id))) return;
  const note = (): void => {
    const agent = agentState(core, id);
    if (!differs(agent)) return;
    core.stores.agents.update(id, { languages });
    agent.languages = languages;
    core.events.changed("agents");
  };
  core.writer.write(note, id).catch(() => {});
}

/** For a caller that reads the mandate itself. It would block every call, with a message that names no cure. */
export function requireLanguage({ publicUrl }: Core, { languages }: Caller, { mandate }: AgentState): void {
  const language = mandate?.compiled.language;
  if (language === undefined || languages.includes(language)) return;
  throw new SaysoError(
    "client_too_old",
    `This Sayso client is too old to read the agent's mandate, which is in language ${language}. ` +
      `Upgrade it, then restart the agent: ${clientInstallLine(publicUrl)}`,
  );
}
