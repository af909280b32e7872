import type { Language } from "../types.ts";

const WINDOWS_ROOT = /^(?:[A-Za-z]:[\\/]|\\\\)/;

/** No system opens a longer path. */
export const LONGEST_PATH = 4096;

export const isWindows = (path: string): boolean => WINDOWS_ROOT.test(path);
export const isAbsolute = (path: string): boolean => path.startsWith("/") || isWindows(path);

/** Whether a rule's folder or glob says where it starts. */
export function isAnchored(path: string, language: Language = 2): boolean {
  return (
    isAbsolute(path) || (language === 1 ? /^(\$project|~)([\\/]|$)/ : /^(\$project|\$scratch|~)([\\/]|$)/).test(path)
  );
}

export const anchorsIn = (language: Language): string => (language === 1 ? "$project or ~" : "$project, $scratch or ~");

/** The root (`/`, `C:/`, or empty when relative) and the segments, with `..` still in place. */
export function splitPath(path: string): { root: string; segments: string[] } {
  const windows = isWindows(path);
  const segments = path.split(windows ? /[\\/]/ : "/").filter((segment) => segment !== "" && segment !== ".");
  if (!windows) return { root: path.startsWith("/") ? "/" : "", segments };
  return { root: path.startsWith("\\") ? "\\\\" : `${segments.shift()?.toUpperCase()}/`, segments };
}

/** The one spelling that is compared: forward slashes, and no `.`, `..` or empty segments. */
export function normalise(path: string): string {
  if (path.startsWith("/") && !/\/\.{0,2}(\/|$)/.test(path)) return path;
  const { root, segments } = splitPath(path);
  const kept: string[] = [];
  for (const segment of segments) {
    if (segment !== "..") kept.push(segment);
    else if (kept.length > 0 && kept.at(-1) !== "..") kept.pop();
    else if (root === "") kept.push(segment);
  }
  return root + kept.join("/") || ".";
}

/** Of a normalised absolute path. A root is its own parent. */
export function parentOf(path: string): string {
  return path.slice(0, Math.max(path.lastIndexOf("/"), path.indexOf("/") + 1)) || path;
}

/** From a POSIX folder, `C:/x` is a relative path like any other. */
export function join(base: string, path: string): string {
  return path.startsWith("/") || (isWindows(path) && !base.startsWith("/")) ? path : `${base}/${path}`;
}

/** What follows the folder in a path, by whole segments: empty at the folder, undefined outside it. */
export function below(folder: string, path: string): string | undefined {
  if (!path.startsWith(folder)) return undefined;
  if (path.length === folder.length || folder.endsWith("/")) return path.slice(folder.length);
  return path[folder.length] === "/" ? path.slice(folder.length + 1) : undefined;
}

/** The path of a `file:` URL on this machine. */
export function fileUrlPath(text: string): string | undefined {
  try {
    const { hostname, pathname } = new URL(text);
    // A server that takes the text for a plain path would not stop at `?` or `#`.
    return hostname === "" && /^file:\/[^?#]*$/i.test(text)
      ? decodeURIComponent(pathname).replace(/^\/(?=[A-Za-z]:\/)/, "")
      : undefined;
  } catch {
    return undefined;
  }
}
