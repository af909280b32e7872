import { existsSync } from "node:fs";
import { basename, isAbsolute, join } from "node:path";
import { findInstalled, programName } from "../../clients/find-program.ts";
import { pathsIn } from "../../clients/folders.ts";
import type { Machine } from "../../clients/machine.ts";

/** The one that SAYSO_CLAUDE_CODE names, or else the one on the PATH, of its own installer, or of an editor. */
export function findClaudeCode(machine: Machine): string | undefined {
  const { env, home } = machine;
  const inEditors = [".vscode", ".vscode-server", ".cursor"]
    .flatMap((editor) => pathsIn(join(home, editor, "extensions"), []).reverse())
    .filter((extension) => basename(extension).startsWith("anthropic.claude-code-"))
    .map((extension) => join(extension, "resources", "native-binary"));
  const installed = [join(home, ".local", "bin"), join(home, ".claude", "local")];
  return findInstalled("claude", env.SAYSO_CLAUDE_CODE, machine, [...installed, ...inEditors]);
}

/** The shell in which Claude Code runs a hook. On Windows it is never a bare `bash`, which may be WSL's launcher. */
export function findHookShell(machine: Machine): string | undefined {
  if (machine.platform !== "win32") return "/bin/sh";
  const named = machine.env.CLAUDE_CODE_GIT_BASH_PATH ?? "";
  const git = findInstalled("git", undefined, machine);
  return [
    ...(isAbsolute(named) && ["bash", "sh"].includes(programName(named)) ? [named] : []),
    ...["Program Files", "Program Files (x86)"].map((folder) =>
      join(machine.systemRoot, folder, "Git", "bin", "bash.exe"),
    ),
    ...(git ? [join(git, "..", "..", "bin", "bash.exe")] : []),
  ].find(existsSync);
}
