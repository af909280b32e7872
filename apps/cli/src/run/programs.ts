import { realpathSync } from "node:fs";
import { dirname, join } from "node:path";

/** Sayso's own files (scripts/bundle.js). Every command's bundle lies in `commands`. */
export function installFolder(): string {
  return dirname(realpathSync(__dirname));
}

export function saysoWords(): string[] {
  return [process.execPath, join(installFolder(), "sayso.cjs")];
}

export function helperFile(
  name: "relay.cjs" | "keeper.cjs" | "warden.cjs" | "java-proxy-agent.jar" | `apply-seccomp-${string}`,
): string {
  return join(installFolder(), "commands", "run", name);
}
