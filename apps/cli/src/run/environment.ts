import { delimiter, isAbsolute, join } from "node:path";
import type { Environment } from "@sayso/client";
import { isWithin, realOrSame } from "./folders.ts";

const SECRET_NAME =
  /TOKEN(?!IZER)|SECRET|PASSW|PASSPHRASE|CREDENTIAL|API_?KEY|COOKIE|WEBHOOK|CONNECTION_?STRING|(?:^|_)(?:KEYS?|PASS|PAT|AUTH|AUTHORIZATION|JWT|DSN|BEARER|PRIVATE|SESSION)(?:_|$)|._PWD$|^GIT_CONFIG_/i;
/** A password in an address, a private key, or a token of a well-known service. */
const SECRET_VALUE = /:\/\/[^\s/@]+@|PRIVATE KEY-----|^(?:gh[opsu]_|github_pat_|glpat-|sk-|xox[abp]-|AKIA)\S{16}/;

function kept(env: Environment, keeps: (name: string, value: string) => boolean): Environment {
  return Object.fromEntries(Object.entries(env).filter(([name, value = ""]) => keeps(name, value)));
}

/** For the agent, and for commands that leave the sandbox. */
export function withoutKey(env: Environment, key: string): Environment {
  return kept(env, (name, value) => name !== "SAYSO_KEY" && name !== "SAYSO_TOKEN" && !value.includes(key));
}

/** `passed` is the mandate's `sandbox.variables`. */
export function withoutSecrets(env: Environment, passed: string[] = []): Environment {
  return kept(env, (name, value) => passed.includes(name) || !(SECRET_NAME.test(name) || SECRET_VALUE.test(value)));
}

/** Outside the sandbox, nothing is loaded from a folder that the agent can write, such as `.venv/bin`. */
export function withoutWritablePaths(env: Environment, writable: string[]): Environment {
  const isSafe = (folder: string): boolean =>
    isAbsolute(folder) && !writable.some((root) => isWithin(root, folder) || isWithin(root, realOrSame(folder)));
  const lists = ["PATH", "NODE_PATH", "PYTHONPATH", "LD_LIBRARY_PATH"].filter((name) => env[name] !== undefined);
  const safe = lists.map((name) => [name, env[name]?.split(delimiter).filter(isSafe).join(delimiter) || undefined]);
  return { ...env, ...Object.fromEntries(safe) };
}

/** The user's own caches are read-only in the sandbox, since programs outside it run what they hold. */
export function cacheVariables(env: Environment, home: string, scratch: string): Environment {
  const cache = join(scratch, ".cache");
  return {
    XDG_CACHE_HOME: cache,
    XDG_STATE_HOME: join(cache, "state"),
    npm_config_cache: join(cache, "npm"),
    PNPM_HOME: join(cache, "pnpm"),
    YARN_GLOBAL_FOLDER: join(cache, "yarn-berry"),
    BUN_INSTALL_CACHE_DIR: join(cache, "bun"),
    PIP_CACHE_DIR: join(cache, "pip"),
    UV_CACHE_DIR: join(cache, "uv"),
    GOMODCACHE: join(cache, "go"),
    GOFLAGS: `${env.GOFLAGS ?? ""} -modcacherw`.trim(),
    CARGO_HOME: join(cache, "cargo"),
    GRADLE_USER_HOME: join(cache, "gradle"),
    PLAYWRIGHT_BROWSERS_PATH:
      env.PLAYWRIGHT_BROWSERS_PATH ?? join(env.XDG_CACHE_HOME ?? join(home, ".cache"), "ms-playwright"),
  };
}

/** The lines of an `.npmrc` that sign in nowhere. The file is hidden for its tokens, but it also names the registry. */
export function withoutSignIns(npmrc: string): string {
  const isPlain = (line: string): boolean =>
    /^\s*(@[^=]+:registry|[a-z-]+)\s*=/.test(line) &&
    !/^\s*(key|cert|otp)\s*=|\$\{/.test(line) &&
    !SECRET_VALUE.test(line);
  return npmrc
    .split(/\r?\n|^\ufeff/)
    .filter(isPlain)
    .join("\n");
}

/** Settings for one git command, which its files cannot overrule. */
export function gitSettings(settings: [string, string][]): Environment {
  const numbered = settings.flatMap(([key, value], index) => [
    [`GIT_CONFIG_KEY_${index}`, key],
    [`GIT_CONFIG_VALUE_${index}`, value],
  ]);
  return { GIT_CONFIG_COUNT: String(settings.length), ...Object.fromEntries(numbered) };
}
