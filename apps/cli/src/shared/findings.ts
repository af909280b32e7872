/** A `gap` lets calls past Sayso or keeps them from working, and makes doctor's exit code 1. */
export type Level = "ok" | "warning" | "gap";

export interface Finding {
  level: Level;
  /** Stable, for programs. */
  code: string;
  message: string;
  mend?: string;
  file?: string;
}

export function ok(code: string, message: string): Finding {
  return { level: "ok", code, message };
}

export function warning(code: string, message: string, mend?: string, file?: string): Finding {
  return { level: "warning", code, message, mend, file };
}

export function gap(code: string, message: string, mend?: string, file?: string): Finding {
  return { level: "gap", code, message, mend, file };
}

export function isGap({ level }: Finding): boolean {
  return level === "gap";
}
