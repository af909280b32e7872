import { existsSync, readFileSync } from "node:fs";
import { isJsonObject, parseAgentKey, requireVersion1, SaysoError } from "@sayso/protocol";
import { type ParseError, parse } from "jsonc-parser";
import { type Environment, settingsFile, stateFolder } from "./folders.ts";

export const DEFAULT_URL = "http://localhost:8787";

const LONGEST_HOLD_SECONDS = 7 * 24 * 3600;

export interface Settings {
  url: string;
  key: string;
  holdSeconds?: number;
  /** Where verified evidence and the newest checkpoint are kept between runs. */
  stateFolder: string;
}

/** The one spelling of a service's address. `source` names the setting in the error. */
export function serviceUrl(text: string, source: string): string {
  const url = URL.canParse(text.trim()) ? new URL(text.trim()) : undefined;
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password || url.search || url.hash) {
    throw new SaysoError("invalid_configuration", `${source} must be an address such as https://sayso.example.com.`);
  }
  return url.href.replace(/\/+$/, "");
}

/** `SAYSO_*` first, then the file that `sayso connect` saved. */
export function readSettings(env: Environment = process.env): Settings {
  const url = env.SAYSO_URL?.trim() ? serviceUrl(env.SAYSO_URL, "SAYSO_URL") : undefined;
  const key = env.SAYSO_KEY?.trim();
  const access = key ? { url: url ?? savedUrlFor(key, env), key } : savedAccess(url, env);
  parseAgentKey(access.key);
  return { ...access, holdSeconds: holdSeconds(env.SAYSO_HOLD_MAX_S?.trim()), stateFolder: stateFolder(env) };
}

/** Another agent of the saved service needs only its own key. */
function savedUrlFor(key: string, env: Environment): string {
  const saved = readSaved(settingsFile(env));
  return saved && parseAgentKey(saved.key).fingerprint === parseAgentKey(key).fingerprint ? saved.url : DEFAULT_URL;
}

function savedAccess(url: string | undefined, env: Environment): Pick<Settings, "url" | "key"> {
  const saved = readSaved(settingsFile(env));
  if (!saved) throw new SaysoError("key_missing", "There is no agent key. Set SAYSO_KEY, or run `sayso connect`.");
  // A project's configuration can set SAYSO_URL, and must not be able to draw the user's key to another host.
  if (url && url !== saved.url) {
    throw new SaysoError("key_missing", `The saved key is for ${saved.url}, not ${url}. Set SAYSO_KEY as well.`);
  }
  return saved;
}

function readSaved(file: string): Pick<Settings, "url" | "key"> | undefined {
  if (!existsSync(file)) return undefined;
  try {
    const errors: ParseError[] = [];
    const saved: unknown = parse(new TextDecoder().decode(readFileSync(file)), errors, { allowTrailingComma: true });
    if (errors[0]) throw new Error(`It is not valid JSON at position ${errors[0].offset}.`);
    requireVersion1(saved, "It");
    if (!isJsonObject(saved) || typeof saved.url !== "string" || typeof saved.key !== "string") {
      throw new Error('It needs a "url" and a "key".');
    }
    return { url: serviceUrl(saved.url, 'Its "url"'), key: saved.key.trim() };
  } catch (cause) {
    const message = `${file} cannot be used. ${(cause as Error).message} Run \`sayso connect\` again.`;
    throw new SaysoError("invalid_configuration", message, { cause });
  }
}

function holdSeconds(text: string | undefined): number | undefined {
  if (!text) return undefined;
  if (/^\d+(\.\d+)?$/.test(text) && Number(text) <= LONGEST_HOLD_SECONDS) return Number(text);
  const message = `SAYSO_HOLD_MAX_S must be a number of seconds from 0 to ${LONGEST_HOLD_SECONDS}, such as 50.`;
  throw new SaysoError("invalid_configuration", message);
}
