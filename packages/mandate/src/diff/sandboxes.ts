import type { Sandbox } from "../types.ts";

/** Each list with the items of all of them. */
export function joinSandboxes(...sandboxes: (Sandbox | undefined)[]): Sandbox | undefined {
  const joined: Record<string, unknown[]> = {};
  for (const [name, items] of sandboxes.flatMap((sandbox) => Object.entries(sandbox ?? {}))) {
    joined[name] = [...new Set([...(joined[name] ?? []), ...items])];
  }
  return Object.keys(joined).length > 0 ? joined : undefined;
}
