import type { Condition, Rule } from "../types.ts";
import { clientSandboxRules, secretRules } from "./guards.ts";
import { does, listed, shellRule, WORK_FOLDERS } from "./parts.ts";

const LIBRARIES = listed(
  "~/.cargo/registry, ~/.rustup/toolchains, ~/go/pkg/mod, ~/.m2/repository, ~/.nuget/packages, ~/.local/share/mise/installs",
  "~/.cargo/git, ~/.gradle/caches, ~/.npm/_npx, ~/.nvm/versions, ~/.bun/install, ~/.pyenv/versions, ~/.local/lib, ~/.pub-cache",
  "~/.asdf/installs, ~/.cache/uv, /opt/homebrew/lib, /opt/homebrew/opt, /Library/Developer, /Applications/Xcode.app",
  "/usr/include, /usr/lib, /usr/share, /usr/local/lib, /usr/local/go, /opt/homebrew/Cellar",
  "~/.claude/plugins, ~/.claude/skills, ~/.claude/commands, ~/.claude/agents, ~/.claude/CLAUDE.md",
);

export const READABLE: Condition = { arg: "$paths", within: [...WORK_FOLDERS, ...LIBRARIES] };

/** What the read-only and coding templates share: looking at a project. */
export function readingRules(): Rule[] {
  return [
    ...secretRules(),
    {
      id: "read-project",
      effect: "allow",
      description: "Reads and searches the project, installed libraries and the agent's skills",
      action: "read",
      when: [READABLE],
    },
    { id: "subtasks", effect: "allow", description: "Uses subagents, skills and messages", action: "organise" },
    shellRule("allow", "shell-read", "Runs commands that only read, search and print", does("read"), READABLE),
    {
      id: "read-tools",
      effect: "allow",
      description: "Uses MCP tools whose names say that they only look things up",
      tool: listed(
        "read_*, list_*, get_*, search_*, find_*, describe_*, directory_tree, get-*, list-*, search-*",
        "*_get, *_search, issue_read, pull_request_read, getDiagnostics, resolve-library-id, query-docs",
        "browser_snapshot, browser_console_messages, browser_wait_for",
      ),
    },
    ...clientSandboxRules(),
  ];
}
