import { claudeCode, claudeDesktop } from "./anthropic.ts";
import type { Client } from "./client.ts";
import { cursor, vsCode, windsurf } from "./editors.ts";
import { codex, copilot, gemini, opencode } from "./terminals.ts";

export const CLIENTS: Client[] = [
  claudeCode,
  claudeDesktop,
  cursor,
  vsCode,
  windsurf,
  codex,
  gemini,
  copilot,
  opencode,
];
