import type { HookAdapter } from "./adapter.ts";
import { claudeCodeHook } from "./claude-code/adapter.ts";
import { codexHook } from "./codex/hook.ts";
import { commandHookAdapter } from "./command-hook.ts";
import { copilotHook } from "./copilot.ts";
import { cursorHook } from "./cursor.ts";
import { geminiHook } from "./gemini.ts";
import { opencodeHook } from "./opencode/adapter.ts";

export const HOOK_ADAPTERS: HookAdapter[] = [
  claudeCodeHook,
  ...[codexHook, geminiHook, copilotHook, cursorHook].map(commandHookAdapter),
  opencodeHook,
];
