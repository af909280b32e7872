import type { Adapter } from "../event.ts";
import { claudeCode } from "./claude-code.ts";
import { codex } from "./codex.ts";
import { copilot } from "./copilot.ts";
import { cursor } from "./cursor.ts";
import { gemini } from "./gemini.ts";
import { opencode } from "./opencode.ts";

/** A hook that names no client tries these in turn. Claude Code is last, since others copy its events. */
export const ADAPTERS: Adapter[] = [gemini, opencode, cursor, copilot, codex, claudeCode];
