import { createHash } from "node:crypto";
import { constants, open, realpath } from "node:fs/promises";
import { isAbsolute, relative, sep } from "node:path";
import type { BindingOf } from "@sayso/protocol";
import { cutToBytes, type Scene } from "./scene.ts";

/** A path as it is bound: from the project's top if it lies there, so that it is the same in every checkout. */
export function pathInProject(path: string, project: string): string | undefined {
  const within = relative(project, path);
  return within.split(sep)[0] === ".." || isAbsolute(within) ? undefined : within.replaceAll(sep, "/");
}

/** `undefined` unless it is a readable, ordinary file. The start comes from the very bytes that were hashed. */
export async function hashFile(
  path: string,
  keptBytes = 0,
): Promise<{ sha256: string; bytes: number; start: Buffer } | undefined> {
  // Opening a named pipe would wait for ever.
  const file = await open(path, constants.O_RDONLY | (constants.O_NONBLOCK ?? 0)).catch(() => undefined);
  try {
    if (!file || !(await file.stat()).isFile()) return undefined;
    const hash = createHash("sha256");
    let [bytes, start] = [0, Buffer.alloc(0)];
    for await (const chunk of file.createReadStream({ autoClose: false })) {
      hash.update(chunk);
      if (bytes < keptBytes) start = Buffer.concat([start, chunk]);
      bytes += chunk.length;
    }
    return { sha256: hash.digest("hex"), bytes, start };
  } finally {
    await file?.close();
  }
}

export async function bindFile(
  role: BindingOf<"file">["role"],
  file: string,
  { project, show }: Scene,
): Promise<BindingOf<"file"> | undefined> {
  const read = await hashFile(file, show?.bytes);
  const bound =
    read && ({ kind: "file", role, path: pathInProject(file, project) ?? file, sha256: read.sha256 } as const);
  if (!read || !bound || !show) return bound;
  const { bytes, start } = read;
  if ([file, await realpath(file)].some(show.isHidden)) return { ...bound, shown: { bytes, hidden: true } };
  if (start.includes(0)) return { ...bound, shown: { bytes } };
  const whole = start.toString();
  const text = cutToBytes(whole, show.bytes);
  return { ...bound, shown: { bytes, text, cut: text !== whole || start.length < bytes || undefined } };
}
