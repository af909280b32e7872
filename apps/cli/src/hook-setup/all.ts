import type { HookAdapter } from "./adapter.ts";
import { claudeCodeHook } from "./claude-code/adapter.ts";

export const HOOK_ADAPTERS: HookAdapter[] = [claudeCodeHook];
