// opencode has no hook programs, so a plugin starts Sayso's. It skips a plugin that fails to load, so this one is
// whole in itself and does nothing until a tool is called: a missing Sayso then blocks the call.
import { NOT_EXECUTED } from "@sayso/client";

const HEAD = "// Written by Sayso. Any change shows as a gap in `sayso doctor`.\n";

export interface PluginSettings {
  /** The words that start the hook. */
  words: string[];
  timeout: number;
}

export function pluginText({ words, timeout }: PluginSettings): string {
  return `${HEAD}const SETTINGS = ${JSON.stringify({ words, timeout })};

import { execFile } from "node:child_process";

function ask(event) {
  const [program, ...args] = SETTINGS.words;
  const options = { cwd: event.cwd, timeout: SETTINGS.timeout * 1000, killSignal: "SIGKILL", maxBuffer: 2 ** 28 };
  return new Promise((resolve) => {
    const hook = execFile(program, args, options, (error, stdout) => {
      if (!error && !stdout.trim()) return resolve({ decision: "allow" });
      try {
        const answer = JSON.parse(stdout);
        resolve(error ? { reason: answer.reason } : { ...answer });
      } catch {
        resolve({});
      }
    });
    hook.stdin.on("error", () => {}).end(JSON.stringify(event));
  });
}

export const Sayso = async ({ directory }) => {
  const notices = new Map();
  const eventOf = (name, { tool, sessionID, callID }, args) => ({
    hook_event_name: name,
    session_id: sessionID,
    tool_use_id: callID,
    cwd: directory,
    tool_name: tool,
    tool_input: args ?? {},
  });
  return {
    "tool.execute.before": async (use, { args }) => {
      const { decision, reason, input, notice } = await ask(eventOf("tool.execute.before", use, args));
      if (decision !== "allow") throw new Error(reason ?? ${JSON.stringify(`${NOT_EXECUTED}Sayso's hook failed. \`sayso doctor\` says why.`)});
      if (notice) notices.set(use.callID, notice);
      if (!input) return;
      for (const key of Object.keys(args)) delete args[key];
      Object.assign(args, input);
    },
    "tool.execute.after": async (use, result) => {
      const notice = notices.get(use.callID);
      notices.delete(use.callID);
      if (notice && result?.content) result.content.push({ type: "text", text: notice });
      else if (notice && result) result.output += "\\n\\n" + notice;
      await ask({ ...eventOf("tool.execute.after", use), exit: result?.metadata?.exit });
    },
  };
};
`;
}

export const isOurPlugin = (text: string | undefined): boolean => text?.includes(HEAD.slice(0, 20)) ?? false;

/** Only from a plugin that is exactly as this release writes it, but for its line breaks. */
export function settingsOfPlugin(written: string): PluginSettings | undefined {
  const text = written.replace(/^\uFEFF/, "").replaceAll("\r\n", "\n");
  try {
    const settings: PluginSettings = JSON.parse(/^const SETTINGS = (.*);$/m.exec(text)?.[1] ?? "");
    return pluginText(settings) === text ? settings : undefined;
  } catch {
    return undefined;
  }
}
