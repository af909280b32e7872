import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { SERVICE_ERROR_STATUS } from "@sayso/protocol";
import { expect, test } from "vitest";

const root = fileURLToPath(new URL("../../..", import.meta.url));
const read = (file) => readFileSync(join(root, file), "utf8");
const pages = [
  "README.md",
  "CONTRIBUTING.md",
  ...readdirSync(join(root, "docs"))
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
];

const anchorsOf = (file) =>
  [...read(file).matchAll(/^#+ (.+)$/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );

test.each(pages)("every link in %s leads somewhere", (page) => {
  const links = [...read(page).matchAll(/(?:\]\(|src=")(?!https?:)([^)"#]*)(?:#([^)"]+))?/g)];
  const broken = links.filter(([, path, anchor]) => {
    const file = path ? join(dirname(page), path) : page;
    return !existsSync(join(root, file)) || (anchor && !anchorsOf(file).includes(anchor));
  });
  expect(broken.map(([link]) => link)).toEqual([]);
});

test("each test that the threat model cites exists", () => {
  const cited = [...read("docs/threat-model.md").matchAll(/\| `(\S+\.test\.ts)` \| (.+) \|$/gm)];
  expect(cited.length).toBeGreaterThan(20);
  expect(cited.filter(([, file, name]) => !read(file).includes(name)).map(([row]) => row)).toEqual([]);
});

test("the API page lists each error code under its status", () => {
  for (const [code, status] of Object.entries(SERVICE_ERROR_STATUS)) {
    expect(read("docs/api.md")).toMatch(new RegExp(`^\\| [\\d, ]*${status}.*\`${code}\``, "m"));
  }
});
