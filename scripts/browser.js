import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";
import { run } from "./run.js";

const ON_PATH = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];
const INSTALLED = [
  "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
  "/Applications/Chromium.app/Contents/MacOS/Chromium",
  "C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe",
];

/** @returns {string | undefined} */
export function findBrowser() {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const candidates = ON_PATH.flatMap((name) => folders.map((folder) => join(folder, name)));
  return process.env.CHROME_PATH || [...candidates, ...INSTALLED, chromium.executablePath()].find(existsSync);
}

/** @returns {void} */
export function installBrowser() {
  console.error("The browser tests need Chrome or Chromium. Installing one.");
  if (process.getuid?.() === 0 && existsSync("/etc/debian_version")) {
    run("apt-get", ["update"]);
    run("apt-get", ["install", "--yes", "chromium"], { env: { DEBIAN_FRONTEND: "noninteractive" } });
  } else {
    run(process.execPath, ["node_modules/playwright-core/cli.js", "install", "chromium"]);
  }
}
