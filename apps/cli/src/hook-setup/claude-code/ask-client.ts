import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import spawn from "cross-spawn";
import { claudeCodeSettingsFile } from "../../clients/claude-code.ts";
import type { Machine } from "../../clients/machine.ts";
import type { InstallScope } from "../adapter.ts";
import { findClaudeCode } from "./programs.ts";

const PATIENCE_MS = 30_000;
const NEEDED_VARIABLES = /^(PATH|PATHEXT|SYSTEMROOT|COMSPEC|TEMP|TMP|TMPDIR)$/i;
/** How it words a fault that costs only that entry. Any other is taken to cost the file. */
const TOLERATED = /\b(was|were|is|are|entry) (ignored|skipped|removed|dropped)\b/;

export interface SettingsText {
  file: string;
  scope: InstallScope;
  text: string;
}

export interface SettingsFault {
  file: string;
  /** The key, and what is wrong with it. */
  problem: string;
}

/** Reads lines such as `- FILE › cleanupPeriodDays: Expected number, but received string`. */
function fatalProblems(report: string, copy: string): string[] {
  return report
    .split(/\r?\n/)
    .filter((line) => line.startsWith(`- ${copy}`))
    .map((line) => line.slice(`- ${copy}`.length).replace(/^( ›|:) /, ""))
    .filter((problem) => !TOLERATED.test(problem.replace(/"[^"]*"/g, "")));
}

/**
 * Asks `claude doctor` which of these files it would drop. It gets copies in a scratch folder that it does not trust,
 * so that it changes and runs nothing of the user's. `undefined` if no Claude Code gives a report.
 */
export function askClaudeCode(texts: SettingsText[], machine: Machine): SettingsFault[] | undefined {
  const program = findClaudeCode(machine);
  if (!program) return undefined;
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), "sayso-settings-")));
  try {
    const env = {
      ...Object.fromEntries(Object.entries(machine.env).filter(([name]) => NEEDED_VARIABLES.test(name))),
      // A version manager's shim looks for its programs in the home folder.
      HOME: machine.home,
      USERPROFILE: machine.home,
      CLAUDE_CONFIG_DIR: join(scratch, "user"),
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
      npm_config_cache: join(scratch, "npm"),
    };
    const cwd = join(scratch, "project");
    mkdirSync(cwd);
    const copies = texts.map(({ file, scope, text }) => {
      const copy = claudeCodeSettingsFile({ ...machine, cwd, env }, scope);
      mkdirSync(dirname(copy), { recursive: true });
      writeFileSync(copy, text);
      return { file, copy };
    });
    const { stdout } = spawn.sync(program, ["doctor"], {
      cwd,
      env,
      encoding: "utf8",
      timeout: PATIENCE_MS,
      killSignal: "SIGKILL",
    });
    const report = stripVTControlCharacters(stdout ?? "");
    if (!report.includes("Claude Code doctor")) return undefined;
    return copies.flatMap(({ file, copy }) => fatalProblems(report, copy).map((problem) => ({ file, problem })));
  } finally {
    rmSync(scratch, { recursive: true, force: true, maxRetries: 3 });
  }
}
