import { readFileSync } from "node:fs";
import { isAbsolute, join } from "node:path";
import { type Environment, homeOf } from "../folders.ts";

interface PackageManager {
  /** Its public hosts, which count unless `replacing` matches a variable's name or a line of a file. */
  hosts: string[];
  variables: RegExp;
  /** Below the home folder, or absolute. Never a project's file, which the agent could write. */
  files: string[];
  /** The lines of those files that name a registry. */
  lines: RegExp;
  replacing: RegExp;
}

const MANAGERS: PackageManager[] = [
  {
    hosts: ["registry.npmjs.org", "registry.yarnpkg.com", "repo.yarnpkg.com"],
    variables: /^((npm|pnpm|bun)_config_(@.+:)?registry|yarn_(npm_)?registry(_server)?|corepack_npm_registry)$/i,
    files: [".npmrc", ".yarnrc", ".yarnrc.yml", ".bunfig.toml", "/etc/npmrc", "/usr/etc/npmrc", "/usr/local/etc/npmrc"],
    lines: /^["']?(@[^=]+:)?(registry|npmRegistryServer)\b/,
    replacing: /^(npm_config_)?registry\b/i,
  },
  {
    hosts: ["pypi.org", "files.pythonhosted.org"],
    variables: /^((pip|uv)_(extra_)?index_url|uv_(default_)?index)$/i,
    files: [".config/pip/pip.conf", ".pip/pip.conf", ".config/uv/uv.toml", "/etc/pip.conf", "/etc/uv/uv.toml"],
    lines: /^((extra-)?index[-_]url|url|https?:)/,
    replacing: /^(pip_)?index[-_]url\b/i,
  },
  {
    hosts: ["proxy.golang.org", "sum.golang.org"],
    variables: /^GOPROXY$/,
    files: [".config/go/env"],
    lines: /^GOPROXY=/,
    replacing: /^GOPROXY\b(?!.*proxy\.golang\.org)/,
  },
  {
    hosts: ["index.crates.io", "static.crates.io"],
    variables: /^CARGO_REGISTRIES_\w+_INDEX$/,
    files: [".cargo/config.toml", ".cargo/config"],
    lines: /^(registry|index)\b/,
    replacing: /^registry\b/,
  },
  {
    hosts: ["rubygems.org", "index.rubygems.org"],
    variables: /^BUNDLE_MIRROR__/,
    files: [".bundle/config"],
    lines: /^BUNDLE_MIRROR__/,
    replacing: /^BUNDLE_MIRROR__/,
  },
  {
    hosts: [
      "repo.maven.apache.org",
      "repo1.maven.org",
      "plugins.gradle.org",
      "services.gradle.org",
      "api.nuget.org",
      "repo.packagist.org",
    ],
    variables: /^MVNW_REPOURL$/,
    files: [".m2/settings.xml"],
    lines: /<url>/,
    replacing: /^MVNW_REPOURL/,
  },
];

function linesIn(file: string): string[] {
  try {
    return readFileSync(file, "utf8")
      .split("\n")
      .map((line) => line.trim());
  } catch {
    return [];
  }
}

function urlsIn(setting: string): URL[] {
  const urls = setting.match(/https?:\/\/[^\s"',|<]+/g) ?? [];
  return urls.flatMap((url) => (URL.canParse(url) ? new URL(url) : []));
}

export function registryUrls(env: Environment): URL[] {
  return MANAGERS.flatMap(({ hosts: standard, variables, files, lines, replacing }) => {
    const set = Object.entries(env).flatMap(([name, value]) =>
      value && variables.test(name) ? `${name}=${value}` : [],
    );
    const written = files.flatMap((file) => linesIn(isAbsolute(file) ? file : join(homeOf(env), file)));
    const settings = [...set, ...written.filter((line) => lines.test(line))];
    const isReplaced = settings.some(
      (setting) => replacing.test(setting) && !urlsIn(setting).some(({ hostname }) => standard.includes(hostname)),
    );
    return [...(isReplaced ? [] : standard.map((host) => `https://${host}`)), ...settings].flatMap(urlsIn);
  });
}

/** The hosts that the machine's package managers are set to use: what `$registries` stands for. */
export function registriesOf(env: Environment = process.env): string[] {
  return [...new Set(registryUrls(env).map(({ hostname }) => hostname))].sort();
}
