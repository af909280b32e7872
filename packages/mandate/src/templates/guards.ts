import type { Rule } from "../types.ts";
import { does, shellRule } from "./parts.ts";

export const SECRET_FILES = [
  "**/.{env,envrc,netrc,pgpass,pypirc,git-credentials,vault-token,htpasswd}",
  "**/.env{.*,-*,_*,~}",
  "**/*.env",
  "**/.dev.vars*",
  "**/.{ssh,aws,azure,gnupg,kube,password-store}/**",
  "**/.config/{sayso,gh,glab-cli,gcloud}/**",
  "**/AppData/Roaming/sayso/**",
  "**/Library/Keychains/**",
  "**/{.docker/config.json,.claude.json,.claude/.credentials.json,.codex/auth.json,.cargo/credentials*}",
  "**/{.gemini/oauth_creds.json,.copilot/config.json,opencode/auth.json,.gem/credentials,.terraform.d/credentials*}",
  "**/id_{rsa,dsa,ecdsa,ed25519}",
  "**/?*.{pem,key,p12,pfx,p8,ppk,jks,keystore,tfstate,tfstate.backup,tfvars,tfvars.json}",
  "**/{wp-config.php,kubeconfig,.secrets,secrets.toml,client_secret*.json}",
  "**/{credentials,secrets,service-account*}.{json,yml,yaml}",
];

/** Files with a secret's name that only show its form, and lists of public certificates. */
export const SAMPLE_FILES = [
  "**/*.{example,sample,template,tmpl,tpl,dist,defaults}",
  "**/{example,sample,template,.env.example}.env",
  "**/.env[._-]{example,sample,template}*",
  "**/.env.d.ts",
  "**/{cacert,ca-bundle,ca-certificates,ssl/cert}.pem",
];

/** A glob that starts with `**` never matches a folder above the project, so these are named from home as well. */
export const HOME_SECRETS = [
  "~/.{npmrc,yarnrc.yml,bash_history,zsh_history}",
  "~/.{ssh,aws}/**",
  "~/.config/{sayso,gh}/**",
];

const SYSTEM_SECRETS = ["**/{proc/**/environ,etc/shadow}"];

export const NO_CREDENTIALS: Rule = {
  id: "credentials",
  effect: "deny",
  description: "Keys, tokens and passwords are off limits",
  tool: "*",
  when: [{ arg: "$reads", glob: [...SECRET_FILES, ...SYSTEM_SECRETS], except: SAMPLE_FILES }],
};

/** Files that decide what is gated, or that a tool runs without being asked. */
export const GUARD_FILES = [
  "**/.{claude,agents,cursor,codex,gemini,copilot,opencode,windsurf,codeium,continue,roo,kiro,amazonq,cline,zed,qwen,factory}/**",
  "**/{.mcp.json,mcp.json,opencode.json*,.aider.conf.yml,claude_desktop_config.json,managed-settings.json}",
  "**/.{clinerules,goose,crush,augment,amp,openhands,pi,devin,kilocode,junie,trae}/**",
  "**/{.crush.json,crush.json,.roomodes,*.code-workspace}",
  "**/.vscode/{settings,tasks}.json",
  "**/.{git,husky,githooks,lefthook,devcontainer}/**",
  "**/{.gitconfig,.pre-commit-config.y*ml,lefthook*.y*ml,.lefthook*.y*ml,.devcontainer.json}",
  "**/{.gitmodules,.huskyrc*,.simple-git-hooks.*,.overcommit.yml,prek.toml}",
  "**/.local/state/sayso/**",
  "**/.{github,gitea,forgejo,depot,eas}/{workflows,actions,hooks,agents,copilot}/**",
  "**/{CODEOWNERS,.github/{dependabot,settings,mergify}.y*ml,.{mergify,gitpod,prow,zuul,vela}.y*ml}",
  "**/.{circleci,buildkite,gitlab,woodpecker,semaphore,teamcity,tekton,azure-pipelines,azuredevops,pipelines,builds,harness,ci}/**",
  "**/{*.gitlab-ci,.travis,.drone,.cirrus,.woodpecker,.appveyor,appveyor,*azure-pipelines*,bitbucket-pipelines}.y*ml",
  "**/{buildspec,cloudbuild,codemagic,bitrise}*.y*ml",
  "**/Jenkinsfile*",
];

export const SETTINGS = "This changes the settings of an agent, a hook, an MCP server, git, CI or Sayso";

/** What every template for a coding client has. */
export function secretRules(): Rule[] {
  return [
    NO_CREDENTIALS,
    {
      id: "credentials-at-home",
      effect: "deny",
      description: "These files often hold tokens",
      action: ["shell", "read", "write"],
      when: [{ arg: "$reads", glob: HOME_SECRETS }],
    },
    shellRule("deny", "credentials-in-shell", "This would print a key or token", does("reveal")),
  ];
}

/** These arguments ask Claude Code to leave its own sandbox, or this machine. */
export function clientSandboxRules(): Rule[] {
  const hold = {
    effect: "hold",
    description: "The agent asks to go beyond its own sandbox",
    server: "builtin",
    tool: "*",
  } as const;
  return [
    { id: "sandbox-off", ...hold, when: [{ arg: "dangerouslyDisableSandbox", equals: true }] },
    { id: "sandbox-network", ...hold, tool: ["Bash", "Monitor"], when: [{ arg: "allowed_domains", matches: ".*" }] },
    { id: "sandbox-remote", ...hold, when: [{ arg: "isolation", equals: "remote" }] },
  ];
}
