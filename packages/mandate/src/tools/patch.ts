export interface PatchedFile {
  change: "add" | "update" | "delete" | "move";
  /** For a move, where the file goes. The update before it names where it was. */
  path: string;
}

const HEADERS = new Map<string, PatchedFile["change"]>([
  ["add file", "add"],
  ["update file", "update"],
  ["delete file", "delete"],
  ["move to", "move"],
]);

/**
 * The files that a `*** Begin Patch` text names, or undefined if it names none or has a header that is not known.
 * Clients trim lines before they look for headers, so a line of context that looks like one counts too.
 */
export function patchedFiles(patch: string): PatchedFile[] | undefined {
  const files: PatchedFile[] = [];
  for (const line of patch.split(/[\r\n]/)) {
    const header = line.replace(/^[\s\u0085]+/, "").trimEnd();
    if (!header.startsWith("***") || /^\*+( ?(begin patch|end patch|end of file))?$/i.test(header)) continue;
    const colon = header.indexOf(":");
    const change = HEADERS.get(header.slice(3, colon).trim().toLowerCase());
    if (change) files.push({ change, path: header.slice(colon + 1).trim() });
    else if (line.startsWith("***")) return undefined;
  }
  return files.length > 0 ? files : undefined;
}
