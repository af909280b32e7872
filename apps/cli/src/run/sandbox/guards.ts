// Settings and hooks inside the writable folders. Programs outside the sandbox run what they say, so they are read-only.
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import type { Repository } from "../repository.ts";

/** A mount needs something to cover, so a guard that is absent gets a placeholder: a folder, or a file with this text. */
export interface Guard {
  path: string;
  placeholder?: "folder" | { text: string };
}

const EMPTY_JSON = { text: "{}\n" };

/** From the top of a checkout. `.claude` is not guarded whole, since Claude Code's worktrees lie in it. */
const IN_A_CHECKOUT: Record<string, Guard["placeholder"]> = {
  ".claude/settings.json": EMPTY_JSON,
  ".claude/settings.local.json": EMPTY_JSON,
  ".claude/agents": "folder",
  ".claude/commands": "folder",
  ".claude/hooks": "folder",
  ".claude/skills": "folder",
  ".mcp.json": { text: '{ "mcpServers": {} }\n' },
  ".agents": "folder",
  ".codex": "folder",
  ".cursor": "folder",
  ".gemini": "folder",
  ".github/copilot": "folder",
  ".github/hooks": "folder",
  ".opencode": "folder",
  ".vscode": "folder",
  "opencode.json": undefined,
  "opencode.jsonc": undefined,
  ".idea": undefined,
  ".husky": undefined,
  ".envrc": undefined,
  ".pre-commit-config.yaml": undefined,
  "lefthook.yml": undefined,
};

/** Placeholders are made only in the checkout where the agent starts. */
export function checkoutGuards(folder: string, withPlaceholders: boolean): Guard[] {
  return Object.entries(IN_A_CHECKOUT).map(([name, placeholder]) => ({
    path: join(folder, name),
    placeholder: withPlaceholders ? placeholder : undefined,
  }));
}

function foldersIn(folder: string): string[] {
  const entries = existsSync(folder) ? readdirSync(folder, { withFileTypes: true }) : [];
  return entries.filter((entry) => entry.isDirectory()).map(({ name }) => join(folder, name));
}

/** A submodule's name may have slashes. */
function submoduleFolders(folder: string): string[] {
  return foldersIn(folder).flatMap((inner) =>
    existsSync(join(inner, "HEAD")) ? [inner, ...submoduleFolders(join(inner, "modules"))] : submoduleFolders(inner),
  );
}

export function gitGuards({ gitDir, top, hooks, settingsFiles }: Repository): Guard[] {
  const own = [gitDir, ...submoduleFolders(join(gitDir, "modules"))].flatMap((folder): Guard[] => [
    { path: join(folder, "config") },
    { path: join(folder, "config.worktree"), placeholder: { text: "" } },
    { path: join(folder, "hooks"), placeholder: "folder" },
    // It would send git to another folder's settings and hooks.
    { path: join(folder, "commondir"), placeholder: { text: ".\n" } },
  ]);
  const linked = join(top, ".git") === gitDir ? [] : [{ path: join(top, ".git") }];
  const ofWorktree = foldersIn(join(gitDir, "worktrees"))
    .filter(() => linked.length > 0)
    .flatMap((folder): Guard[] => [
      { path: join(folder, "commondir") },
      { path: join(folder, "config.worktree"), placeholder: { text: "" } },
    ]);
  return [
    ...own,
    ...linked,
    ...ofWorktree,
    { path: hooks, placeholder: "folder" },
    { path: excludeFile(gitDir), placeholder: { text: "" } },
    ...settingsFiles.map((path) => ({ path, placeholder: { text: "" } })),
  ];
}

export function excludeFile(gitDir: string): string {
  return join(gitDir, "info", "exclude");
}
