import type { RunAdapter } from "./agent.ts";
import { claudeCodeRun } from "./claude-code.ts";

export const RUN_ADAPTERS: RunAdapter[] = [claudeCodeRun];
