import { createHash } from "node:crypto";
import { readdir, readFile, readlink } from "node:fs/promises";
import { join, resolve } from "node:path";
import type { BindingOf } from "@sayso/protocol";
import { bindFile, hashFile } from "./files.ts";
import type { LineCommand } from "./line.ts";
import { type Scene, Unbindable } from "./scene.ts";

const MOST_FILES = 20_000;
const MOST_LISTED = 100;
/** History, dependencies and caches. Built files are bound, since they are often what is published. */
const SKIPPED = new Set([".git", "node_modules", ".venv", "__pycache__"]);
const ARCHIVE = /\.(?:tgz|tar\.gz|whl|gem|zip)$/;
/** These choose another package than the one in the working folder. */
const ELSEWHERE =
  /^(?:-[wrpCF]|--(?:workspaces?|recursive|filter|package|prefix|dir|directory|cwd|project|manifest-path))(?:=|$)/;

interface Publisher {
  programs: string[];
  verb: string;
  /** Absent if it only uploads the archives that it names. */
  manifest?: string;
  skips?: string;
}

const PUBLISHERS: Publisher[] = [
  { programs: ["npm", "pnpm", "yarn", "yarn npm", "bun"], verb: "publish", manifest: "package.json" },
  { programs: ["cargo"], verb: "publish", manifest: "Cargo.toml", skips: "target" },
  { programs: ["uv", "poetry", "hatch", "pdm", "flit"], verb: "publish", manifest: "pyproject.toml" },
  { programs: ["twine"], verb: "upload" },
  { programs: ["gem"], verb: "push" },
];

export function publisherOf({ name, argv }: LineCommand): Publisher | undefined {
  const found = PUBLISHERS.find(({ programs, verb }) => programs.some((program) => name === `${program} ${verb}`));
  return argv.includes("--dry-run") ? undefined : found;
}

async function nameAndVersion(file: string): Promise<{ name: string; version: string }> {
  const text = new TextDecoder().decode(await readFile(file).catch(() => Buffer.alloc(0)));
  const own = /^\[(?:package|project|tool\.poetry)\]\s*$([\s\S]*?)(?=^\[|$(?![\s\S]))/m.exec(text)?.[1] ?? "";
  const inToml = (key: string): string | undefined => new RegExp(`^${key}\\s*=\\s*["']([^"']+)`, "m").exec(own)?.[1];
  try {
    const { name, version = "" } = file.endsWith(".json")
      ? JSON.parse(text)
      : { name: inToml("name"), version: inToml("version") };
    if (typeof name === "string" && typeof version === "string") return { name, version };
  } catch {
    // Reported below.
  }
  throw new Unbindable("No package's name can be read in this folder.");
}

/** Each file's path and hash, in an order that is the same everywhere. */
async function contentsOf(top: string, skips: string | undefined): Promise<[string, string][]> {
  const contents: [string, string][] = [];
  const folders = [""];
  for (const folder of folders) {
    for (const entry of await readdir(join(top, folder), { withFileTypes: true })) {
      const path = folder + entry.name;
      if (SKIPPED.has(entry.name) || path === skips) continue;
      if (contents.length + folders.length > MOST_FILES)
        throw new Unbindable(`The package has more than ${MOST_FILES} files.`);
      if (entry.isDirectory()) folders.push(`${path}/`);
      else {
        const link = entry.isSymbolicLink() ? `${await readlink(join(top, path))} ` : "";
        contents.push([path, link + ((await hashFile(join(top, path)))?.sha256 ?? "")]);
      }
    }
  }
  return contents.sort(([one], [other]) => (one < other ? -1 : 1));
}

export async function bindPackage(
  { manifest, skips, verb }: Publisher,
  argv: string[],
  scene: Scene,
): Promise<(BindingOf<"package"> | BindingOf<"file">)[]> {
  const archives = await Promise.all(
    argv.filter((word) => ARCHIVE.test(word)).map((word) => bindFile("attachment", resolve(scene.cwd, word), scene)),
  );
  if (archives.length > 0 && archives.every((archive) => archive !== undefined)) return archives;
  if (!manifest || archives.length > 0) throw new Unbindable("The files that it uploads cannot be read.");
  const chooser = argv.find((word) => ELSEWHERE.test(word) || /^workspaces?$/.test(word));
  if (chooser) throw new Unbindable(`Sayso cannot tell which packages ${chooser} chooses.`);
  // A folder among the words is the package to publish.
  const named = argv
    .slice(argv.indexOf(verb) + 1)
    .find((word) => /^\.{1,2}$|^(?!\w+:).*\//.test(word) && !word.startsWith("-"));
  const top = resolve(scene.cwd, named ?? ".");
  const identity = await nameAndVersion(join(top, manifest));
  const contents = await contentsOf(top, skips);
  const sha256 = createHash("sha256").update(JSON.stringify(contents)).digest("hex");
  const shown = scene.show && {
    files: contents.slice(0, MOST_LISTED).map(([path]) => path),
    fileCount: contents.length,
  };
  return [{ kind: "package", ...identity, sha256, shown }];
}
