import { lstatSync, mkdirSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { beforeEach, expect, test, vi } from "vitest";
import { applyChanges } from "../../src/clients/edit-file.ts";
import { addJson } from "../../src/clients/splice/json.ts";
import { Workstation } from "./workstation.ts";

const BEFORE = '{"token": "hunter2"} // hunter3\n';
const AFTER = '{"token": "hunter2", "added": 1} // hunter3\n';
let printed: string[];

beforeEach(() => {
  printed = [];
  vi.spyOn(console, "log").mockImplementation((line = "") => void printed.push(line));
});

function change(station: Workstation, name: string, flags = {}) {
  return applyChanges([{ file: station.path(name), before: BEFORE, after: AFTER }], station.machine(), flags);
}

test("addJson keeps a byte order mark, CRLF, tabs and comments", () => {
  const text = '\uFEFF{\r\n\t// mine\r\n\t"a": 1\r\n}\r\n';
  expect(addJson(text, ["b"], [2])).toBe('\uFEFF{\r\n\t// mine\r\n\t"a": 1,\r\n\t"b": [\r\n\t\t2\r\n\t]\r\n}\r\n');
});

test("a change is shown without its neighbours, and a dry run writes nothing", async () => {
  const station = new Workstation({ "~/a.json": BEFORE });
  expect(await change(station, "~/a.json", { "dry-run": true })).toBe(false);
  expect(printed).toEqual(["~/a.json", '  + "added": 1', "", "Nothing was written."]);
  expect(readdirSync(station.home)).toEqual(["a.json"]);
});

test("a link stays a link, the mode stays, and the backup is private", async () => {
  const station = new Workstation();
  station.write("~/dotfiles/a.json", BEFORE, 0o640);
  symlinkSync(station.path("~/dotfiles/a.json"), station.path("~/a.json"));
  await change(station, "~/a.json");
  expect(lstatSync(station.path("~/a.json")).isSymbolicLink()).toBe(true);
  expect(station.read("~/a.json")).toBe(AFTER);
  expect(statSync(station.path("~/a.json")).mode & 0o777).toBe(0o640);
  const [, backup, ...others] = readdirSync(station.path("~/dotfiles")).sort();
  expect(others).toEqual([]);
  expect(station.read(`~/dotfiles/${backup}`)).toBe(BEFORE);
  expect(statSync(station.path(`~/dotfiles/${backup}`)).mode & 0o777).toBe(0o600);
});

test("a backup never lands in a git repository, nor on an earlier backup", async () => {
  const station = new Workstation();
  mkdirSync(station.path("./.git"));
  for (const _ of [1, 2]) {
    station.write("./a.json", BEFORE);
    await change(station, "./a.json");
  }
  expect(readdirSync(station.project).sort()).toEqual([".git", "a.json"]);
  const folder = station.path("~/.local/state/sayso/backups");
  expect(readdirSync(folder).map((name) => readFileSync(join(folder, name), "utf8"))).toEqual([BEFORE, BEFORE]);
});

test("a file that changed after it was read is left alone", async () => {
  const station = new Workstation({ "~/a.json": "{}" });
  await expect(change(station, "~/a.json")).rejects.toMatchObject({ code: "file_changed" });
  expect(station.read("~/a.json")).toBe("{}");
});
