import type { RunAdapter } from "./agent.ts";
import { claudeCodeRun } from "./claude-code.ts";
import { codexRun } from "./codex.ts";
import { copilotRun } from "./copilot.ts";
import { cursorRun } from "./cursor.ts";
import { geminiRun } from "./gemini.ts";
import { opencodeRun } from "./opencode.ts";

export const RUN_ADAPTERS: RunAdapter[] = [claudeCodeRun, codexRun, geminiRun, copilotRun, opencodeRun, cursorRun];
