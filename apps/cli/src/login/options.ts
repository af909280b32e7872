import { createPrivateKey } from "node:crypto";
import { readFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { SaysoError } from "@sayso/protocol";
import { readUrl } from "../proxy/options.ts";
import type { GivenClient } from "./saved-login.ts";

const FLAGS = {
  scope: { type: "string", multiple: true },
  "no-browser": { type: "boolean" },
  "client-id": { type: "string" },
  "client-credentials": { type: "boolean" },
  "private-key": { type: "string" },
  "callback-port": { type: "string" },
  issuer: { type: "string" },
} as const;

export interface LoginOptions {
  url: URL;
  scopes: string[];
  opensBrowser: boolean;
  callbackPort: number | undefined;
  given: GivenClient | undefined;
}

const misuse = (message: string): SaysoError => new SaysoError("usage", message);

export function serverIn(positionals: string[]): URL {
  if (positionals.length !== 1) throw misuse("Name one server, by the address that its --url has.");
  return readUrl(positionals[0] as string);
}

function readPrivateKey(file: string): string {
  try {
    return createPrivateKey(readFileSync(file)).export({ type: "pkcs8", format: "pem" }).toString();
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw new SaysoError("file_unreadable", `--private-key needs a PEM file with no passphrase (${code}).`);
  }
}

export function readLoginOptions(args: string[], env: NodeJS.ProcessEnv): LoginOptions {
  const { values: flags, positionals } = parseArgs({ args, options: FLAGS, allowPositionals: true });
  const { "client-id": id, "client-credentials": unattended = false, "private-key": keyFile, issuer } = flags;
  const port = flags["callback-port"];
  const secret = env.SAYSO_OAUTH_CLIENT_SECRET?.trim() || undefined;
  if (port !== undefined && !(/^\d+$/.test(port) && Number(port) < 65_536))
    throw misuse("--callback-port takes a port.");
  if (!id && (unattended || keyFile || issuer))
    throw misuse("--client-credentials, --private-key and --issuer need --client-id.");
  if (unattended && !secret && !keyFile)
    throw misuse("--client-credentials needs SAYSO_OAUTH_CLIENT_SECRET or --private-key.");
  return {
    url: serverIn(positionals),
    scopes: flags.scope ?? [],
    opensBrowser: !flags["no-browser"],
    callbackPort: port === undefined ? undefined : Number(port),
    given: id
      ? { id, unattended, issuer, ...(keyFile ? { privateKey: readPrivateKey(keyFile) } : { secret }) }
      : undefined,
  };
}
