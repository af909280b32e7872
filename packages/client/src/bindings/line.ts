// The commands of a held shell line, as far as bindings need them.
import { type CommandEffects, effectsOf } from "@sayso/mandate/effects";
import { programName, type ShellWord } from "@sayso/mandate/shell";
import type { Call } from "@sayso/protocol";

/** Under `sayso run`, it asks to run the rest of its words outside the sandbox. */
const LEAVES_SANDBOX = "sayso-outside";
/** They run their command as the same user and with the same settings. */
const PLAIN_WRAPPERS = `bash command dash exec nice nohup sh stdbuf time timeout zsh ${LEAVES_SANDBOX}`.split(" ");

export interface LineCommand extends CommandEffects {
  argv: string[];
  /** The words of the line's own command that holds it, such as `timeout 60 git push`. */
  outerArgv: string[];
  /** Undefined if its words or its folder are known only when it runs. */
  cwd: string | undefined;
  /** It sets variables, or runs under a program such as `sudo`. */
  altered: boolean;
  leavesSandbox: boolean;
  /** Where the agent can write scripts, besides the project. */
  otherWorkFolders: string[];
  /** The commands that start before it. */
  earlier(): LineCommand[];
}

export function commandsIn(call: Call, safeVariables?: string[]): LineCommand[] {
  const { home, git, scratch = ["/tmp"] } = call.context ?? {};
  const spelled = ({ text, tilde }: ShellWord): string =>
    tilde && home ? text.replace(/^~(?=\/|$)/, () => home) : text;
  const line = effectsOf(call, safeVariables).map((effects, at): LineCommand => {
    const { words, via, shellFolders, repeats, opaque } = effects;
    const wrappers = via.map(([program]) => programName(program?.text ?? ""));
    const isKnown = !repeats && shellFolders.length === 1 && words.every(({ known }) => known);
    return {
      ...effects,
      argv: words.map(spelled),
      outerArgv: (via[0] ?? words).map(spelled),
      cwd: (isKnown && shellFolders[0]) || undefined,
      altered: opaque || wrappers.some((wrapper) => !PLAIN_WRAPPERS.includes(wrapper)),
      leavesSandbox: wrappers.includes(LEAVES_SANDBOX),
      otherWorkFolders: [...(git?.worktrees ?? []), ...scratch],
      earlier: () => line.slice(0, at).filter(({ words: own }) => !via.includes(own)),
    };
  });
  return line;
}
