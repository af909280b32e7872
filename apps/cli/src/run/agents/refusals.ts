// What keeps `sayso run` from starting an agent.
import { SaysoError } from "@sayso/protocol";
import { type FoundSettings, isTable } from "../../clients/config-file.ts";
import { readHookCommand } from "../../hook-setup/command-line.ts";
import { type Finding, isGap } from "../../shared/findings.ts";
import type { Launch } from "./agent.ts";

export const ELSEWHERE = "starts the work in another process, which would have no hook.";
export const OTHER_FOLDER = "starts the agent in another folder. Start `sayso run` there instead.";
export const HOOKS_OFF = "switches hooks off.";

/** `refused` gives the rest of the sentence for each flag. */
export function refuseFlags(args: string[], refused: ReadonlyMap<string, string>): void {
  for (const arg of args) {
    const [flag = ""] = arg.split("=");
    const why = refused.get(flag);
    if (why) throw new SaysoError("hooks_disabled", `${flag} ${why}`);
  }
}

export function refuseGaps(findings: Finding[]): void {
  const off = findings.find(isGap);
  if (off) throw new SaysoError("hooks_disabled", `${off.file ? `${off.file}: ` : ""}${off.message} ${off.mend}`);
}

/** The shell lines of hooks, status lines and the like, at any depth. Sayso's own are left out. */
export function commandsIn(value: unknown, impliedType?: string): string[] {
  if (typeof value !== "object" || value === null) return [];
  const line = isTable(value) && (value.type ?? impliedType) === "command" && (value.command ?? value.bash);
  if (typeof line !== "string") return Object.values(value).flatMap((inner) => commandsIn(inner, impliedType));
  return readHookCommand({ command: line }) ? [] : [line];
}

/** A project's hook, such as `npm run lint`, runs what the agent wrote. Only Claude Code lets Sayso contain it. */
export function refuseProjectHooks({ contain }: Launch, files: FoundSettings[]): void {
  const found = files.find(
    ({ scope, settings }) => scope === "project" && commandsIn(settings.hooks, "command").length > 0,
  );
  if (!contain || !found) return;
  const why = "has hooks, which would run the project's code outside the sandbox. Remove them, or use --no-sandbox.";
  throw new SaysoError("hooks_disabled", `${found.file} ${why}`);
}
