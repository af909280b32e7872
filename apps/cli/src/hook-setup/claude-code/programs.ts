import { existsSync } from "node:fs";
import { basename, delimiter, isAbsolute, join, relative, sep } from "node:path";
import { findProgram, programName } from "../../clients/find-program.ts";
import { pathsIn } from "../../clients/folders.ts";
import type { Machine } from "../../clients/machine.ts";

/** `npx` puts a project's programs on the PATH, and a cloned repository's are not to be run. */
function pathOutsideProject({ env, cwd, home }: Machine): string[] {
  const isInProject = (path: string): boolean =>
    relative(cwd, path).split(sep)[0] !== ".." && !isAbsolute(relative(cwd, path));
  return (env.PATH ?? "")
    .split(delimiter)
    .filter((folder) => isAbsolute(folder) && (isInProject(home) || !isInProject(folder)));
}

function findIn(folders: string[], name: string, machine: Machine): string | undefined {
  return folders.map((folder) => findProgram(join(folder, name), machine)).find(Boolean);
}

/** The one that SAYSO_CLAUDE_CODE names, or else the one on the PATH, of its own installer, or of an editor. */
export function findClaudeCode(machine: Machine): string | undefined {
  const { env, home } = machine;
  if (env.SAYSO_CLAUDE_CODE) return findProgram(env.SAYSO_CLAUDE_CODE, machine);
  const inEditors = [".vscode", ".vscode-server", ".cursor"]
    .flatMap((editor) => pathsIn(join(home, editor, "extensions"), []).reverse())
    .filter((extension) => basename(extension).startsWith("anthropic.claude-code-"))
    .map((extension) => join(extension, "resources", "native-binary"));
  const installed = [join(home, ".local", "bin"), join(home, ".claude", "local")];
  return findIn([...pathOutsideProject(machine), ...installed, ...inEditors], "claude", machine);
}

/** The shell in which Claude Code runs a hook. On Windows it is never a bare `bash`, which may be WSL's launcher. */
export function findHookShell(machine: Machine): string | undefined {
  if (machine.platform !== "win32") return "/bin/sh";
  const named = machine.env.CLAUDE_CODE_GIT_BASH_PATH ?? "";
  const git = findIn(pathOutsideProject(machine), "git", machine);
  return [
    ...(isAbsolute(named) && ["bash", "sh"].includes(programName(named)) ? [named] : []),
    ...["Program Files", "Program Files (x86)"].map((folder) =>
      join(machine.systemRoot, folder, "Git", "bin", "bash.exe"),
    ),
    ...(git ? [join(git, "..", "..", "bin", "bash.exe")] : []),
  ].find(existsSync);
}
