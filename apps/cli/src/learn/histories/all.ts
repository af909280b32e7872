import { claudeCode } from "./claude-code.ts";
import { codex } from "./codex.ts";
import { copilot } from "./copilot.ts";
import { gemini } from "./gemini.ts";
import type { History } from "./history.ts";
import { opencode } from "./opencode.ts";

export const HISTORIES: History[] = [claudeCode, codex, gemini, copilot, opencode];
