const STORAGE_KEY = "sayso.witness";

export interface Memory {
  v: 1;
  fingerprint: string;
  logKey: string;
  /** The newest checkpoint that this browser has seen. */
  checkpoint: string;
  /** By this device's clock. */
  seenAt: number;
  /** The hash of the newest `restore` statement seen, which can excuse no later break. */
  restore?: string;
}

export function recall(): Memory | undefined {
  try {
    const memory: Memory = JSON.parse(localStorage.getItem(STORAGE_KEY) ?? "");
    return memory.v === 1 ? memory : undefined;
  } catch {
    return undefined;
  }
}

export function remember(memory: Omit<Memory, "v" | "seenAt">): void {
  localStorage.setItem(STORAGE_KEY, JSON.stringify({ ...memory, v: 1, seenAt: Date.now() }));
}

export function forget(): void {
  localStorage.removeItem(STORAGE_KEY);
}
