import { statSync } from "node:fs";
import { readSettings, type Settings, settingsFile } from "@sayso/client";
import { SaysoError } from "@sayso/protocol";
import type { Machine } from "../clients/machine.ts";
import { type Finding, gap, warning } from "../shared/findings.ts";
import { listOf } from "../shared/words.ts";
import { checkAgent } from "./agent.ts";
import type { KeyUser } from "./report.ts";

const MOST_NAMES = 3;

function settingsOf(env: NodeJS.ProcessEnv): Settings | SaysoError {
  try {
    return readSettings(env);
  } catch (error) {
    return error instanceof SaysoError
      ? error
      : new SaysoError("invalid_configuration", "The settings cannot be read.");
  }
}

function checkKeyFile({ env, platform }: Machine): Finding[] {
  const file = settingsFile(env);
  const mode = statSync(file, { throwIfNoEntry: false })?.mode ?? 0;
  if (platform === "win32" || (mode & 0o077) === 0) return [];
  return [gap("key_exposed", "Other users can read the saved key.", `chmod 600 ${file}`, file)];
}

function unusable(error: SaysoError, names: string[], own: Settings | SaysoError): Finding {
  const isGeneral = own instanceof SaysoError && own.message === error.message;
  const who = isGeneral ? "" : `${listOf(names, MOST_NAMES)}: `;
  if (error.code !== "key_missing" || own instanceof SaysoError) return gap(error.code, who + error.message);
  return warning(
    "key_not_passed",
    `${listOf(names, MOST_NAMES)} may not get this shell's key, since clients pass on few variables.`,
    "Save the key with `sayso connect`, while XDG_CONFIG_HOME is not set.",
  );
}

/** Checks each distinct key once: this shell's, and any that a proxy or hook would use in its place. */
export async function checkKeys(machine: Machine, users: KeyUser[]): Promise<Finding[]> {
  const own = settingsOf(machine.env);
  const groups = new Map<string, { settings: Settings | SaysoError; names: string[] }>();
  const groupOf = (settings: Settings | SaysoError): string[] => {
    const id = settings instanceof SaysoError ? settings.message : `${settings.url} ${settings.key}`;
    const group = groups.get(id) ?? { settings, names: [] };
    groups.set(id, group);
    return group.names;
  };
  if (users.length === 0 || !(own instanceof SaysoError)) groupOf(own);

  const notContacted: Finding[] = [];
  for (const { name, env, addressFromProject } of users) {
    const settings = settingsOf(env);
    const isElsewhere = !(settings instanceof SaysoError) && (own instanceof SaysoError || own.url !== settings.url);
    if (addressFromProject && isElsewhere) {
      const message = `${name} is sent to ${new URL(settings.url).origin} by a project's file. No key was sent there.`;
      notContacted.push(
        warning("address_from_project", message, "If you trust it, set SAYSO_URL to it and run this again."),
      );
    } else {
      groupOf(settings).push(name);
    }
  }

  const checks = [...groups.values()].map(async ({ settings, names }) => {
    if (settings instanceof SaysoError) return [unusable(settings, names, own)];
    const findings = await checkAgent(
      settings,
      users.flatMap(({ name, needsActions }) => (needsActions && names.includes(name) ? [needsActions] : [])),
    );
    if (settings === own) return findings;
    return findings.map((finding) => ({ ...finding, message: `${listOf(names, MOST_NAMES)}: ${finding.message}` }));
  });
  return [...(await Promise.all(checks)).flat(), ...notContacted, ...checkKeyFile(machine)];
}
