import * as z from "zod/mini";

const STORAGE_KEY = "sayso.witness";

const memorySchema = z.object({
  v: z.literal(1),
  fingerprint: z.string(),
  logKey: z.string(),
  /** The newest checkpoint that this browser has seen. */
  checkpoint: z.string(),
  /** By this device's clock. */
  seenAt: z.number(),
  /** The hash of the last `restore` statement that excused a break. */
  restore: z.optional(z.string()),
});

export type Memory = z.infer<typeof memorySchema>;

export function recall(): Memory | undefined {
  try {
    return memorySchema.parse(JSON.parse(localStorage.getItem(STORAGE_KEY) ?? ""));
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
