import type { Condition, Rule } from "../types.ts";

export const SHELL = { server: "builtin", tool: ["Bash", "Monitor"] };
export const EDITORS = { server: "builtin", tool: ["Write", "Edit", "MultiEdit", "NotebookEdit"] };
export const IN_PROJECT: Condition = { arg: "$paths", within: ["$project"] };

/** Items written with commas between them, to keep long lists readable here. */
export function listed(...lines: string[]): string[] {
  return lines.flatMap((line) => line.split(", "));
}

/** Each command with any further words. */
export function withAnyWords(...lines: string[]): string[] {
  return listed(...lines).map((command) => `${command} *`);
}

/** Every start followed by every ending. */
export function crossed(starts: string, ...endings: string[]): string[] {
  return listed(starts).flatMap((start) => listed(...endings).map((ending) => `${start} ${ending}`));
}

export function command(shell: string[]): Condition {
  return { arg: "command", shell };
}

export const NO_CREDENTIALS: Rule = {
  id: "credentials",
  effect: "deny",
  description: "Keys, tokens and passwords are off limits",
  tool: "*",
  when: [
    {
      arg: "$paths",
      glob: [
        "**/.{env,envrc,netrc,pgpass,pypirc,git-credentials,vault-token}",
        // Every variant but .env.example, .env.sample, .env.template, .env.dist and .env.defaults.
        "**/.env.{[!edst]*,*.local,dev*,docker*,e2e*,sandbox*,secret*,stag*,test*}",
        "**/{prod,stag,secret}*.env",
        "**/.{ssh,aws,azure,gnupg,kube,password-store}/**",
        "**/.config/{sayso,gh,gcloud}/**",
        "**/AppData/Roaming/sayso/**",
        "**/Library/Keychains/**",
        "**/{.docker/config.json,.claude.json,.claude/.credentials.json,.codex/auth.json,.cargo/credentials*}",
        "**/id_{rsa,dsa,ecdsa,ed25519}",
        "**/?*.{pem,key,p12,pfx,jks,keystore,tfstate,tfvars}",
        "**/{wp-config.php,.htpasswd,.dev.vars}",
        "**/{credentials,secrets,service-account*}.{json,yml,yaml}",
        "**/{proc/**/environ,etc/shadow}",
      ],
    },
  ],
};

export const NO_SHELL_CREDENTIALS: Rule = {
  id: "credentials-in-shell",
  effect: "deny",
  description: "This would print a key or token",
  ...SHELL,
  when: [
    command(
      listed(
        "* *$SAYSO_KEY*, * *${SAYSO_KEY*, printenv SAYSO_KEY, gh auth token",
        "security find-*-password, gcloud auth print-*-token, aws configure export-credentials",
      ),
    ),
  ],
};

export const NO_HOME_CREDENTIALS: Rule = {
  id: "credentials-at-home",
  effect: "deny",
  description: "These files often hold tokens",
  server: "builtin",
  tool: "*",
  when: [{ arg: "$paths", glob: ["~/.{npmrc,yarnrc.yml,bash_history,zsh_history}"] }],
};

/** Files that decide what is gated, or that a tool runs without being asked. */
export const GUARD_FILES = [
  "**/.{claude,cursor,codex,gemini,windsurf,codeium,git,husky,githooks}/**",
  "**/.vscode/{mcp,settings,tasks}.json",
  "**/{.mcp.json,claude_desktop_config.json,managed-settings.json,.gitconfig}",
  "**/.local/state/sayso/**",
  "**/.github/workflows/**",
];
