import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder } from "@sayso/testkit";

export interface Usage {
  seconds: number;
  megabytes: number;
}

/** Variables that make a Node program end its standard error with its CPU time and peak memory, and their reader. */
export function usageProbe(): { env: Record<string, string>; read(stderr: string): Usage } {
  const probe = join(scratchFolder(), "probe.cjs");
  writeFileSync(probe, 'process.on("exit", () => console.error(JSON.stringify(process.resourceUsage())));');
  return {
    env: { NODE_OPTIONS: `--require ${JSON.stringify(probe)}` },
    read(stderr) {
      const { userCPUTime, systemCPUTime, maxRSS }: NodeJS.ResourceUsage = JSON.parse(
        stderr.trim().split("\n").at(-1) ?? "",
      );
      return { seconds: (userCPUTime + systemCPUTime) / 1e6, megabytes: maxRSS / 1e3 };
    },
  };
}
