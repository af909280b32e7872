import { claudeCode } from "./claude-code.ts";
import type { History } from "./history.ts";

export const HISTORIES: History[] = [claudeCode];
